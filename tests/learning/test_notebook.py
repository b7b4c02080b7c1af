"""`journal.habit_values`, and its accuracy on a small run of the benchmark."""

import numpy as np
import pandas as pd
import pytest

from benchmarks import accuracy
from journal import habit_values
from journal.errors import InvalidInputError
from journal.simulation import harder
from journal.simulation.lives import WORLDS, live

DAYS, TRUTH = live(WORLDS["messy"], 200, 7)


def test_values_come_indexed_by_habit_and_the_frame_is_untouched():
    days = DAYS.copy()
    values = habit_values(days)
    assert list(values.columns) == ["value", "low", "high", "verdict"]
    assert list(values.index) == list(TRUTH.index)
    assert days.equals(DAYS)


def test_order_and_names_change_no_digit():
    shuffled = DAYS.sample(frac=1, random_state=0).sample(frac=1, axis=1, random_state=0)
    renamed = habit_values(shuffled.rename(columns=lambda name: name if name == "reward" else name[::-1]))
    assert renamed.rename(lambda name: name[::-1]).sort_index().equals(habit_values(DAYS))


@pytest.mark.parametrize("scale", [1e-6, 25, 1e9])
def test_any_reward_scale_gives_the_same_answer_on_that_scale(scale):
    values, scaled = habit_values(DAYS), habit_values(DAYS.assign(reward=scale * (DAYS["reward"] - 7)))
    assert scaled["value"].to_numpy() / scale == pytest.approx(values["value"].to_numpy(), abs=1e-4)
    assert scaled["verdict"].equals(values["verdict"])


@pytest.mark.parametrize(
    "change",
    [
        lambda days: days.astype("Int64"),
        lambda days: days.astype(dict.fromkeys(TRUTH.index, bool)),
        lambda days: days.tz_localize("Pacific/Auckland"),
        lambda days: days.set_axis(days.index.date),
        lambda days: days.asfreq("D").convert_dtypes(),
        lambda days: days.assign(state=None),
    ],
)
def test_other_ways_to_write_the_same_diary(change):
    assert habit_values(change(DAYS))["value"].to_numpy() == pytest.approx(habit_values(DAYS)["value"].to_numpy())


@pytest.mark.parametrize(
    ("days", "settings", "message"),
    [
        ([1, 2], {}, "DataFrame"),
        (DAYS.drop(columns="reward"), {}, "'reward'"),
        (DAYS.reset_index(drop=True), {}, "indexed by date"),
        (DAYS.set_axis([pd.NaT, *DAYS.index[1:]]), {}, "no date"),
        (DAYS.set_axis([pd.Timestamp("1700-01-01"), *DAYS.index[1:]]), {}, "300 years"),
        (DAYS.assign(note="fine"), {}, "'note' must hold numbers"),
        (DAYS.assign(reward=np.inf), {}, "finite"),
        (DAYS.assign(run=-1), {}, "'run' has a negative"),
        (pd.concat([DAYS, DAYS["habit 01"]], axis=1), {}, "twice"),
        (pd.DataFrame(columns=["reward", *range(1001)]), {}, "1,000"),
        (DAYS, {"discount": 1.2}, "discount"),
        (DAYS, {"discount": np.nan}, "discount"),
        (DAYS, {"learning_rate": "fast"}, "learning_rate"),
    ],
)
def test_bad_input_is_explained(days, settings, message):
    with pytest.raises(InvalidInputError, match=message):
        habit_values(days, **settings)


def test_a_year_is_far_more_accurate_than_any_rival_and_honest():
    figures = accuracy.summary(accuracy.trial(habit_values, accuracy.simulated(WORLDS, 365, range(500, 504))))
    assert figures["lead over best rival"] > 1.7
    assert figures["false calls"] <= 0.02
    assert figures["found"] > 0.68
    assert figures["covered"] > 0.85


def test_rewards_shifted_by_whole_weeks_earn_almost_no_firm_verdicts():
    days, _ = live(WORLDS["crowded"], 730, 0)
    verdicts = pd.concat([habit_values(harder.plant(days, (), seed)[0])["verdict"] for seed in range(4)])
    assert verdicts.isin(["helps", "hurts"]).mean() <= 0.02

import numpy as np
import pytest

from journal.learning.fit import fit
from journal.learning.patterns import cues, starts
from journal.learning.patterns.evidence import Shortfall
from journal.ui.patterns.cues import sign_or_cause
from tests.patterns.diaries import Life


def by_name(diary, situations, discount=0.9):
    return {cue.name: cue for cue in cues.forecasts(diary, situations, discount)}


def test_the_bell_is_a_forecast_and_the_food_is_a_cause():
    life = Life(1, days=900)
    bell = life.choose(0, 0.15)
    food = life.choose(1, 0.15)
    food |= np.roll(bell, 1) & (life.rng.random(900) < 0.8)
    life.mood += 1.2 * (food - 0.3)
    diary = life.diary()
    found, learned = by_name(diary, {name: cues.by_habit(diary, name) for name in life.names}), fit(diary)
    bell, food = found["habit 0"], found["habit 1"]
    assert [name for name, cue in found.items() if cue.clear] == ["habit 0", "habit 1"]
    assert bell.forecast.low < 0.9 * 1.2 * 0.65 * 0.85 < bell.forecast.high
    assert abs(bell.same_day) < 0.15
    assert "more like a sign" in sign_or_cause(bell, cues.own_doing(learned, "habit 0", 0.9))
    assert "seems to be its own doing" in sign_or_cause(food, cues.own_doing(learned, "habit 1", 0.9))


def test_friday_is_worth_the_weekend_unless_only_today_counts():
    life = Life(2)
    life.mood += 0.8 * life.weekend
    diary = life.diary()
    week = dict(enumerate(cues.by_weekday(diary)))
    friday = by_name(diary, week)[4]
    assert friday.clear
    assert friday.forecast.value > 0 > friday.same_day
    assert by_name(diary, week, discount=0)[4].forecast.value == pytest.approx(friday.same_day)


@pytest.mark.parametrize(("period", "length"), [(8, 4), (28, 5)])
def test_a_cue_that_comes_like_clockwork_is_found(period, length):
    life = Life(6)
    life.done[:, 0] = life.day % period < length
    life.mood -= life.done[:, 0] - 0.3
    diary = life.diary()
    assert by_name(diary, {"cycle": cues.by_habit(diary, "habit 0")})["cycle"].clear


def test_a_low_state_foretells_low_days():
    life = Life(3, days=700)
    life.log_states()
    diary = life.diary()
    found = by_name(diary, {level: cues.by_state(diary, level) for level in (-1, 1)})
    assert found[-1].clear
    assert found[-1].forecast.high < 0 < found[1].forecast.low


def test_thin_diaries_and_rare_cues_are_not_judged():
    short = Life(4, days=20, missing=0).diary()
    assert cues.forecasts(short, {}, 0.9) == Shortfall(20, cues.FEWEST_DAYS)
    assert starts.splits(fit(short), []) == Shortfall(0, starts.FEWEST_DAYS)
    life = Life(4)
    life.done[:, 0] = np.arange(365) % 100 == 0
    diary = life.diary()
    assert cues.forecasts(diary, {"rare": cues.by_habit(diary, "habit 0")}, 0.9) == []


def test_one_habit_works_from_low_and_another_from_high_and_a_companion_gets_no_credit():
    life = Life(5, days=900)
    life.log_states()
    walk, party = life.choose(0, 0.4), life.choose(1, 0.4)
    life.done[:, 2] = np.where(life.rng.random(900) < 0.6, walk, life.choose(2, 0.4))
    life.mood += 0.9 * walk * (life.state < 0) + 0.9 * party * (life.state > 0) - 0.2
    learned = fit(life.diary())
    found = {split.habit: split for split in starts.splits(learned, learned.values(0.9))}
    assert set(found) == {"habit 0", "habit 1"}
    for works, idle in (
        (found["habit 0"].when_low, found["habit 0"].when_high),
        (found["habit 1"].when_high, found["habit 1"].when_low),
    ):
        assert works.value == pytest.approx(0.8, abs=0.25)
        assert idle.low < 0 < idle.high

import datetime as dt

import numpy as np
import pytest
from click.testing import CliRunner

from benchmarks import forecast as benchmark
from journal.learning.patterns import score
from journal.learning.patterns.evidence import Shortfall
from journal.model.episode import Episode
from journal.services import episodes
from journal.services.patterns import forecast
from tests.patterns.diaries import LAST_DAY, Life


def scored(life):
    diary = life.diary()
    return score.score([score.replay_week(diary, monday, None) for monday in score.mondays(diary)[-score.KEPT :]])


def with_effects(seed, days=300):
    life = Life(seed, days, habits=6)
    life.mood += 0.9 * life.choose(0, 2 / 7) - 0.9 * life.choose(1, 3 / 7)
    return life


@pytest.mark.parametrize("times", range(8))
def test_a_plan_is_spread_over_the_week(times):
    doses = score.spread_over_week(times)
    assert sorted(doses) == [0] * (7 - times) + [1] * times
    assert times > 3 or not (doses[1:] * doses[:-1]).any()


def test_a_plan_gains_what_was_planted_and_an_idle_habit_gains_nothing(journal):
    with_effects(1).store(journal)
    assert forecast.usual_week(journal)["habit 0"] == pytest.approx(2, abs=0.4)
    ahead = forecast.week_ahead(journal, {"habit 0": 5, "habit 1": 0}, LAST_DAY)
    assert ahead.by_day.at[0] == LAST_DAY.toordinal() + 1
    assert ahead.gain.value == pytest.approx(0.9 * 6 / 7, abs=0.2)
    idle = forecast.week_ahead(journal, {"habit 3": 7}, LAST_DAY).gain
    assert idle.low < 0 < idle.high


def test_the_model_beats_the_recent_average_where_habits_matter_and_its_band_holds():
    found = scored(with_effects(2))
    assert found.standing == "better"
    assert found.error < 0.9 * found.average_error
    assert 0.8 <= found.days_held <= 0.98
    assert not found.changed


def test_it_is_not_called_better_where_nothing_can_be_forecast():
    life = Life(3, 200, habits=6)
    life.mood = life.rng.normal(0, 0.8, 200)
    assert scored(life).standing != "better"


def test_it_notices_when_a_habits_worth_turns_round():
    life = with_effects(4)
    life.mood[-21:] -= 1.8 * (life.done[-21:, :2] @ [1, -1])
    assert scored(life).changed


def test_it_notices_when_life_takes_a_turn():
    life = with_effects(5)
    life.mood[-14:] -= 1.8
    assert scored(life).changed


def test_a_forecast_never_sees_the_rewards_of_its_week_or_later():
    life = with_effects(6, days=119)
    monday = score.mondays(life.diary())[-3]
    before = score.replay_week(life.diary(), monday, None)
    life.mood[life.day >= monday] = -2
    after = score.replay_week(life.diary(), monday, None)
    assert np.array_equal(before.planned.value, after.planned.value)
    assert (before.mean, before.recent_average) == (after.mean, after.recent_average)
    assert (after.actual == -2).all()


def test_logging_this_week_keeps_the_score_and_changing_the_past_redoes_it(journal):
    assert forecast.keep_score(journal) == Shortfall(0, score.FEWEST_WEEKS)
    with_effects(7, days=84).store(journal)
    first = forecast.keep_score(journal)
    episodes.save(journal, Episode(LAST_DAY + dt.timedelta(1), 2))
    assert forecast.keep_score(journal) is first
    episodes.save(journal, Episode(LAST_DAY, -2))
    assert forecast.keep_score(journal).error != first.error


def test_only_the_weeks_from_a_change_onwards_are_forecast_again(journal):
    with_effects(7, days=84).store(journal)
    first = forecast.keep_score(journal).weeks
    episodes.save(journal, Episode(LAST_DAY - dt.timedelta(7), -2))
    kept = [old is new for old, new in zip(first, forecast.keep_score(journal).weeks, strict=True)]
    assert kept == [True] * (len(first) - 2) + [False, False]


@pytest.mark.parametrize("missed", [1, 6])
def test_a_week_that_ends_unlogged_is_scored_on_its_other_days(journal, missed):
    life = Life(9, days=85, habits=3, missing=0, last=LAST_DAY + dt.timedelta(1))
    life.logged[-1 - missed : -1] = False
    life.store(journal)
    assert len(forecast.keep_score(journal).weeks[-1].actual) == 7 - missed


def test_the_benchmark_reports_the_apps_score_for_a_journal_and_for_its_export(journal, run, tmp_path):
    with_effects(8, days=84).store(journal)
    (tmp_path / "diary.json").write_text(run("export", "--format", "json").stdout, "utf-8")
    error = forecast.keep_score(journal).error
    for diary in (journal.home, tmp_path / "diary.json"):
        assert f"what was done: {error:.3f}" in CliRunner().invoke(benchmark.main, [str(diary)]).output

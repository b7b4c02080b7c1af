import datetime as dt

import numpy as np
import pytest
from scipy.optimize import brentq

from journal.learning.reading import timing
from journal.learning.reading.timing import Pattern, Timing
from journal.learning.values import Graded, Verdict
from tests.habits.diaries import EFFECTS, INVESTMENT, by_name, fitted, life

TODAY = dt.date.today().toordinal()


@pytest.fixture(scope="module")
def learned():
    return fitted(life(900))


def timing_of(learned, habit):
    return Timing.of(by_name(learned)[habit])


def test_each_habit_lands_in_its_own_corner(learned):
    patterns = [timing_of(learned, habit).pattern for habit in EFFECTS]
    assert patterns == [Pattern.INVESTMENT, Pattern.TEMPTATION, Pattern.GOOD, Pattern.BAD, None]


def test_a_known_cost_with_an_unclear_larger_return_is_only_half_known():
    now, later = Graded(-0.1, -0.2, -0.05, Verdict.HURTS, 0.05, 0), Graded(0.5, -0.3, 1.5, Verdict.UNCLEAR, 0.5, 0.7)
    assert Timing("Piano", now, later).half_known
    assert not Timing("Piano", now, Graded(0, -1, 1, Verdict.UNCLEAR, 0.5, 0.5)).half_known


@pytest.mark.parametrize("habit", ["Run", "Drinks"])
def test_a_value_flips_near_where_the_true_one_does(learned, habit):
    true = brentq(lambda discount: np.polyval(EFFECTS[habit][::-1], discount), 0, 1)
    found = timing.flip(learned, timing_of(learned, habit))
    assert found == pytest.approx(true, abs=0.08)
    assert by_name(learned, found)[habit].value == pytest.approx(0, abs=0.002)


@pytest.mark.parametrize("habit", ["Friends", "Tidying"])
def test_noise_is_not_a_flip(learned, habit):
    assert timing.flip(learned, timing_of(learned, habit)) is None


def test_the_payoff_on_its_way_matches_what_is_truly_owed(learned):
    ages = TODAY - learned.diary.days[learned.diary.done[:, learned.diary.habits.index("Run")]]
    promise = timing.promise(learned, timing_of(learned, "Run"), TODAY)
    assert promise.total.value == pytest.approx(
        sum(INVESTMENT[age + 1 :][: promise.days].sum() for age in ages), rel=0.3
    )
    assert 4 <= promise.days <= 14


def test_nothing_is_promised_once_the_payoff_has_come(learned):
    assert timing.promise(learned, timing_of(learned, "Run"), TODAY + 45) is None


def test_nothing_is_promised_without_a_slow_payoff():
    for seed in range(10):
        learned = fitted(life(120, {"Friends": [0.5], "Drinks": [0.4, -0.6], "Tidying": [0], "Tea": [0]}, seed))
        assert not any(timing.promise(learned, Timing.of(value), TODAY) for value in learned.values(1))


@pytest.mark.parametrize(("by_day", "days"), [([1, 0, 0], 1), ([-1, -1, -1, -1], 3), ([0, 0, 0, 2, 0.1], 4)])
def test_days_until_most_has_arrived(by_day, days):
    assert timing.days_until_most(np.array(by_day, float)) == days

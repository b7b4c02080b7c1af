"""What a fit can be asked, on ordinary diaries and on ones with next to nothing in them."""

import numpy as np
import pytest

from journal.errors import InvalidInputError
from journal.learning.diary import Diary
from journal.learning.notebook import diary_of
from tests.learning.diaries import learn, quiet_days, with_effect

pytestmark = pytest.mark.filterwarnings("error")

LAGS = np.arange(60)
SWELL = LAGS**2 * np.exp(-LAGS / 3)
INVESTMENT = np.where(LAGS == 0, -0.3, 2 * SWELL / SWELL.sum())


@pytest.fixture(scope="module")
def days():
    days = with_effect(with_effect(quiet_days(1100), "walk", INVESTMENT), "cook", [0.4, -0.6])
    days.loc[days.index[-3], "reward"] += 3
    return days


@pytest.fixture(scope="module")
def fit(days):
    return learn(days)


@pytest.mark.parametrize("discount", [0, 0.5, 0.9, 1, 1.05])
def test_a_value_is_the_discounted_sum_of_effects(fit, discount):
    walk = fit.values(discount)[0]
    assert walk.value == pytest.approx(INVESTMENT @ discount**LAGS, rel=0.3, abs=0.08)
    assert walk.value == pytest.approx(walk.same_day.value + walk.later.value)
    assert walk.value == pytest.approx(fit.effect_curve("walk").value @ discount**LAGS)
    assert walk.value == pytest.approx(fit.effects[0] @ discount**LAGS)
    assert walk.value == pytest.approx(fit.value_by_discount("walk", [discount]).value[0])


def test_now_and_later_are_told_apart(fit):
    walk, read, cook, _ = fit.values(0.9)
    assert (walk.same_day.verdict, walk.later.verdict) == ("hurts", "helps")
    assert (cook.same_day.verdict, cook.later.verdict) == ("helps", "hurts")
    assert read.same_day.verdict == "about nothing"
    assert walk.chance_positive > 0.99
    assert read.chance_positive == pytest.approx(0.5, abs=0.1)
    assert list(np.sign(fit.value_by_discount("cook", [0.4, 0.95]).value)) == [1, -1]


@pytest.mark.parametrize("learning_rate", [0, 0.01])
def test_the_learning_curve_ends_at_todays_value(days, learning_rate):
    fit = learn(days, learning_rate)
    curve, walk = fit.history("walk", 0.9), fit.values(0.9)[0]
    assert (curve.value[-1], curve.low[-1], curve.high[-1]) == pytest.approx(
        (walk.value, walk.low, walk.high), abs=1e-3
    )
    assert curve.value[0] == pytest.approx(0, abs=0.1)
    assert curve.at[-1] == fit.diary.days[-1]


def test_td_errors_have_their_usual_size_and_show_a_surprise(fit):
    surprise = fit.days.error / fit.days.usual_error
    assert list(fit.days.known[:5]) == [False, False, False, True, True]
    assert np.nanstd(surprise) == pytest.approx(1, abs=0.1)
    assert np.nanargmax(surprise) == len(surprise) - 3
    assert fit.episodes.error == pytest.approx(fit.days.error, nan_ok=True)


def test_credit_goes_to_the_earlier_act(fit, days):
    row = np.flatnonzero(days["cook"].diff() == -1)[-1]
    top = fit.credit(int(fit.diary.days[row]))[0]
    assert (top.habit, top.days_before, top.day) == ("cook", 1, fit.diary.days[row - 1])
    assert top.reward == pytest.approx(-0.6, abs=0.1)


def test_only_a_slow_habit_has_a_payoff_on_its_way(fit, days):
    today = int(fit.diary.days[-1])
    payoff, owed = fit.payoff("walk", today), np.convolve(days["walk"], INVESTMENT)[len(days) :]
    assert payoff.total.value == pytest.approx(owed.sum(), rel=0.35)
    assert payoff.total.value == pytest.approx(payoff.by_day.value.sum())
    assert payoff.total.low > 0 > fit.payoff("read", today).total.low
    assert fit.payoff("walk", today + 60).total.value == 0


def test_a_forecast_follows_the_plan(fit):
    gain = fit.forecast({"cook": [1, 0, 0]}, 3).by_day.value - fit.forecast({"cook": 0}, 3).by_day.value
    assert gain == pytest.approx([0.4, -0.6, 0], abs=0.1)
    assert fit.forecast({}).gain.value == 0
    with pytest.raises(InvalidInputError):
        fit.forecast({}, start=int(fit.diary.days[-1]))


def test_forecast_bands_hold_about_nine_days_in_ten(days):
    held = []
    for end in range(300, 1000, 50):
        week = days[end : end + 14]
        band = learn(days[:end]).forecast(dict(week.drop(columns="reward").items()), 14).by_day
        held += list(week["reward"].between(band.low, band.high))
    assert 0.84 < np.mean(held) < 0.97


THIN = {
    "empty": lambda days: days[:0],
    "one day": lambda days: days[:1],
    "one week": lambda days: days[:7],
    "unrated": lambda days: days.assign(reward=np.nan),
    "constant": lambda days: days.assign(reward=0.1),
    "no habits": lambda days: days[["reward"]],
    "nothing done": lambda days: (days * 0).assign(reward=days["reward"]),
    "states alone": lambda days: days.assign(reward=np.nan, state=days["reward"].round()),
    "constant state": lambda days: days.assign(state=1),
    "state is reward": lambda days: days.assign(state=days["reward"]),
    "no noise": lambda days: days.assign(reward=days["walk"]),
    "one day, many episodes": lambda days: days.set_axis([days.index[0]] * len(days)),
    "repeated episodes": lambda days: days.loc[days.index.repeat(2)],
}


@pytest.mark.parametrize("learning_rate", [None, 0.2])
@pytest.mark.parametrize("name", THIN)
def test_any_diary_gets_finite_answers(name, learning_rate):
    fit = learn(THIN[name](quiet_days(80)), learning_rate)
    today = int(fit.diary.days.max(initial=738_000))
    for value in fit.values(1.05):
        assert np.isfinite([value.low, value.high, value.sd, value.chance_positive]).all()
        assert value.low <= value.value <= value.high
    bands = [fit.weekday_effects(), fit.forecast(dict.fromkeys(fit.diary.habits, 1)).by_day]
    for habit in fit.diary.habits[:1]:
        bands += [fit.effect_curve(habit), fit.history(habit, 0.9), fit.payoff(habit, today).by_day]
    assert all(np.isfinite([band.low, band.value, band.high]).all() for band in bands if band)
    assert (len(fit.days.error), len(fit.episodes.error)) == (len(fit.diary.days), len(fit.diary.episodes.row))
    assert np.isfinite([fit.noise_sd, fit.carry(), *(credit.reward for credit in fit.credit(today))]).all()
    update = fit.latest_update(0.9)
    assert update is None or np.isfinite(update.error)


def test_episodes_are_gathered_into_days():
    diary = Diary.from_episodes(
        day=[10, 10, 10, 12, 12],
        reward=[1, np.nan, 2, np.nan, np.nan],
        state=[np.nan, -1, 2, np.nan, 1],
        action_episode=[1, 2, 3, 4],
        action_habit=[0, 0, 0, 1],
        action_amount=[30, 10, 20, 0],
        habits=["run", "wine"],
    )
    assert list(diary.logged) == [True, False, True]
    assert diary.reward == pytest.approx([1.5, np.nan, np.nan], nan_ok=True)
    assert diary.state == pytest.approx([-1, np.nan, np.nan], nan_ok=True)  # the last state came after a run
    assert diary.dose.tolist() == [[2, 0], [0, 0], [1, 0]]
    assert diary.tracked.tolist() == [[True, True], [False, False], [True, True]]


def test_a_diary_can_be_cut_short(days):
    cut, short = diary_of(days).until(days.index[99].toordinal()), diary_of(days[:100])
    assert np.array_equal(cut.reward, short.reward)
    assert np.array_equal(cut.dose, short.dose)

"""What a situation is worth: the reward that tends to follow it, whatever the cause."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from journal.learning.diary import Diary
from journal.learning.fit import Fit
from journal.learning.mixture import Estimate
from journal.learning.patterns.evidence import Finding, Series, Shortfall, clear
from journal.model.arrays import Flags, Floats

DAYS_AHEAD = 4  # the day itself and three more; over a whole week, every weekday would lead to the same days
FEWEST_DAYS = 28  # rated ones
FEWEST_CASES = 6  # rated days with the cue, and without it


@dataclass(frozen=True, eq=False)
class Situation:
    """The days on which something held, among those on which it could have been noted."""

    held: Flags
    noted: Flags


@dataclass(frozen=True)
class Cue:
    """The discounted reward of the coming days in one situation, less what they usually bring."""

    name: str
    days: int
    forecast: Finding
    same_day: float  # the part of the forecast that falls on the day itself
    clear: bool


def forecasts(diary: Diary, situations: Mapping[str, Situation], discount: float) -> list[Cue] | Shortfall:
    """The value of each situation that has come up often enough, in the order given."""
    rated = diary.rated
    if rated.sum() < FEWEST_DAYS:
        return Shortfall(int(rated.sum()), FEWEST_DAYS)
    rewards = Series(diary.reward, diary.weekday)
    found = []
    for name, situation in situations.items():
        days = int((situation.held & rated).sum())
        cases = min(days, int((situation.noted & ~situation.held & rated).sum()))
        if cases >= FEWEST_CASES:
            by_lag = [discount**lag * _weights(situation, rated, lag) for lag in range(DAYS_AHEAD)]
            same_day = float(by_lag[0] @ np.nan_to_num(diary.reward))
            found.append((name, days, rewards.measure(np.sum(by_lag, axis=0), cases, by_lag), same_day))
    stands = clear([forecast.p for _, _, forecast, _ in found])
    return [Cue(*cue, flag) for cue, flag in zip(found, stands, strict=True)]


def _weights(situation: Situation, rated: Flags, lag: int) -> Floats:
    """Weights on days that give the mean reward `lag` days after a situation, less that after any day."""
    after, anyway = (np.pad(days, (lag, 0))[: len(rated)] & rated for days in (situation.held, situation.noted))
    return np.asarray(after / after.sum() - anyway / anyway.sum()) if after.any() else np.zeros(len(rated))


def own_doing(fit: Fit, name: str, discount: float) -> Estimate:
    """The learner's effect of a circumstance on the same days, with mood, weekday and other habits held level.

    A forecast is set against the usual day, which has the circumstance some of the time, so this is too. Adding the
    days' bounds errs on the wide side.
    """
    curve, situation = fit.effect_curve(name), by_habit(fit.diary, name)
    worth = (1 - situation.held.sum() / situation.noted.sum()) * discount ** np.arange(DAYS_AHEAD)
    return Estimate(*(float(worth @ part[:DAYS_AHEAD]) for part in (curve.value, curve.low, curve.high)))


def by_weekday(diary: Diary) -> list[Situation]:
    """Monday to Sunday."""
    return [Situation(diary.weekday == day, np.ones(len(diary.days), bool)) for day in range(7)]


def by_state(diary: Diary, level: int) -> Situation:
    """The days that began nearest to one of the five states. Halves go away from zero, as the faces do."""
    nearest = np.trunc(diary.state + np.copysign(0.5, diary.state))
    return Situation(nearest == level, ~np.isnan(diary.state))


def by_habit(diary: Diary, name: str) -> Situation:
    column = diary.habits.index(name)
    return Situation(diary.done[:, column], diary.tracked[:, column])

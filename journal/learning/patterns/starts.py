"""What works on days that start low, and on days that start high.

The learner gives a habit one value for all days. If the habit does more on a low start than on a high one, that shows
in the learner's TD errors, which are already free of weekday, mood and other habits.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from journal.learning.diary import Diary
from journal.learning.fit import Fit
from journal.learning.mixture import Estimate
from journal.learning.patterns.evidence import FALSE_ALARM, Finding, Series, Shortfall
from journal.learning.values import HabitValue
from journal.model.arrays import Flags

FEWEST_DAYS = 20  # rated days that start low, and as many that start high
_FEWEST_CASES = 5  # with a habit and without it, on each kind of day
_MARGIN = 1 / 3  # points from the mean state, so that the commonest state is usually neither low nor high


@dataclass(frozen=True)
class Split:
    """A habit whose value clearly depends on how the day starts."""

    habit: str
    when_low: Estimate
    when_high: Estimate


def low_and_high(diary: Diary) -> tuple[Flags, Flags]:
    """The days that began lower than usual, and those that began higher."""
    stated = diary.state[~np.isnan(diary.state)]
    usual = stated.mean() if len(stated) else 0
    return diary.state < usual - _MARGIN, diary.state > usual + _MARGIN


def splits(fit: Fit, values: Sequence[HabitValue]) -> list[Split] | Shortfall:
    """Those of some habits that work differently on low and high starts, the clearest first."""
    diary, errors = fit.diary, fit.days.error.copy()
    low, high = (days & fit.days.known for days in low_and_high(diary))
    if (fewest := int(min(low.sum(), high.sum()))) < FEWEST_DAYS:
        return Shortfall(fewest, FEWEST_DAYS)
    columns = {value.habit: diary.habits.index(value.habit) for value in values}
    left = [
        value
        for value in values
        if value.reason is None
        and not value.inseparable_from
        and all(_varies(diary, columns[value.habit], days) for days in (low, high))
    ]
    found = []
    while left:
        by_start = Series(np.where(low | high, errors, np.nan), low.astype(np.int64))
        gaps = {value: _gap(diary, columns[value.habit], by_start, low, high) for value in left}
        clearest = min(left, key=lambda value: gaps[value].p)
        if gaps[clearest].p * len(left) > FALSE_ALARM:
            break
        column, estimates = columns[clearest.habit], []
        for days in (low, high):
            extra = Series(errors).contrast(diary.done[:, column], days & diary.tracked[:, column])
            estimates.append(_moved(clearest, extra))
            # Once its part is taken out, a habit that merely keeps it company has nothing left to claim.
            errors -= extra.value * (days & diary.done[:, column])
        found.append(Split(clearest.habit, *estimates))
        left.remove(clearest)
    return found


def _varies(diary: Diary, column: int, days: Flags) -> bool:
    done = diary.done[days & diary.tracked[:, column], column]
    return bool(min(done.sum(), (~done).sum()) >= _FEWEST_CASES)


def _gap(diary: Diary, column: int, errors: Series, low: Flags, high: Flags) -> Finding:
    """What a habit adds to the TD error on low starts, less what it adds on high ones."""
    done, tracked = diary.done[:, column], diary.tracked[:, column]
    cells = [days & tracked & did for days in (low, high) for did in (done, ~done)]
    weights = np.array([1, -1, -1, 1]) @ np.array([cell / cell.sum() for cell in cells])
    return errors.measure(weights, 2 * min(int(cell.sum()) for cell in cells), [weights])


def _moved(value: HabitValue, extra: Estimate) -> Estimate:
    """A habit's value with an extra same-day effect. That replaces the doubt about its usual one."""
    centre = value.value + extra.value
    half = float(np.hypot(extra.high - extra.low, value.later.high - value.later.low)) / 2
    return Estimate(centre, centre - half, centre + half)

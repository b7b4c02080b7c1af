"""What I tend to do beside what is worth doing, and whether I repeat what was rewarded."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from journal.learning.diary import Diary
from journal.learning.fit import Fit
from journal.learning.mixture import Estimate
from journal.learning.patterns.evidence import Finding, Series, Shortfall
from journal.learning.values import HabitValue, Verdict
from journal.model.arrays import Flags, Floats

RECENT_DAYS = 90  # the latest logged days in a situation, which stand for what I tend to do now
FEWEST_DAYS = 10
SELDOM, OFTEN = 0.2, 0.25  # of days: nearer once a week than twice, and the other way round
FEWEST_SURPRISES = 60
REPEAT_DAYS = 3
_BEFORE = 21  # days that set how likely a habit was anyway
_CURVE_POINTS = 120

Mismatch = Literal["neglected", "frequent"]


@dataclass(frozen=True)
class Tendency:
    """How often a habit is done in a situation, and what it is worth there."""

    habit: str
    share: float
    worth: Estimate
    firm: bool

    @property
    def mismatch(self) -> Mismatch | None:
        """Whether it is valuable but neglected, or harmful but frequent."""
        if self.firm and self.worth.value > 0 and self.share < SELDOM:
            return "neglected"
        return "frequent" if self.firm and self.worth.value < 0 and self.share >= OFTEN else None


def tendencies(
    diary: Diary, values: Sequence[HabitValue], days: Flags, special: Mapping[str, Estimate]
) -> list[Tendency] | Shortfall:
    """Each measurable habit on the latest of some days. `special` holds values that are particular to such days."""
    rows = np.flatnonzero(days & diary.logged)[-RECENT_DAYS:]
    if len(rows) < FEWEST_DAYS:
        return Shortfall(len(rows), FEWEST_DAYS)
    done, tracked = diary.done[rows].sum(axis=0), diary.tracked[rows].sum(axis=0)
    found = []
    for value in values:
        column = diary.habits.index(value.habit)
        if value.reason is None and tracked[column] >= FEWEST_DAYS:
            worth, firm = Estimate(value.value, value.low, value.high), value.verdict in (Verdict.HELPS, Verdict.HURTS)
            if value.habit in special:
                worth = special[value.habit]
                firm = worth.low > 0 or worth.high < 0
            found.append(Tendency(value.habit, float(done[column] / tracked[column]), worth, firm))
    return found


def law_of_effect(fit: Fit, habits: Sequence[str]) -> Finding | Shortfall:
    """How much likelier a day's habits are to come round again after a good surprise than after a bad one.

    Surprises are as good as drawn by lot, which plain rewards are not. Habits that were skipped are the control, so
    that simply doing more of everything after a good day does not count.
    """
    diary = fit.diary
    columns = [diary.habits.index(name) for name in habits]
    done, tracked = diary.done[:, columns], diary.tracked[:, columns]
    anyway = _share(done, tracked, -_BEFORE, 0)
    today = np.where(tracked, done - anyway, np.nan)
    echo = today * (_share(done, tracked, 1, REPEAT_DAYS + 1) - anyway)
    usable = fit.days.known & ~np.isnan(echo).all(axis=1)
    spread = np.nansum(today[usable] ** 2)
    count = int(usable.sum()) if spread and np.ptp(diary.reward[usable]) else 0
    if count < FEWEST_SURPRISES:
        return Shortfall(count, FEWEST_SURPRISES)
    repeats = np.where(usable, np.nansum(echo, axis=1) * count / spread, np.nan)
    worse, better = np.quantile(fit.days.error[usable], [1 / 3, 2 / 3])
    good, bad = fit.days.error > better, fit.days.error < worse
    return Series(repeats).contrast(good, good | bad)


def practice(diary: Diary, habit: str) -> tuple[Floats, Floats]:
    """Days along the diary, and the share of the weeks up to each on which a habit was done. NaN is untracked."""
    column = [diary.habits.index(habit)]
    window = max(42, 2 * len(diary.days) // _CURVE_POINTS)
    share = _share(diary.done[:, column], diary.tracked[:, column], 1 - window, 1, fewest=14)[:, 0]
    rows = np.unique(np.linspace(0, len(share) - 1, _CURVE_POINTS).round().astype(int))
    return diary.days[rows].astype(float), share[rows]


def _share(done: Flags, tracked: Flags, start: int, stop: int, fewest: int = 1) -> Floats:
    """For each day, the share of tracked days with each habit, from `start` days after it until before `stop`."""
    first, last = (np.clip(np.arange(len(done)) + shift, 0, len(done)) for shift in (start, stop))
    totals = (np.pad(days, ((1, 0), (0, 0))).cumsum(axis=0, dtype=np.int32) for days in (done, tracked))
    did, could = (total[last] - total[first] for total in totals)
    return np.asarray(did / np.where(could >= fewest, could, np.nan))

"""The meter: on what share of recent days did I explore? It is a measured epsilon."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from journal.model.arrays import Flags, Floats, Ints

WINDOW = 28  # calendar days
FEWEST_DAYS = 7  # that count, for a reading
SETTLING_DAYS = 28
NEGLECTED_AFTER = 45  # days on which other habits were logged
UNSURE_TIMES = 5  # something new is still uncertain until it has been done so often
_SETTLING_ENTRIES = 14  # for someone who logs seldom, settling lasts until so many days are logged
_BREAK_DAYS = 28
_BURST = 4  # so many new names on one day are a new list of habits, not an adventure


class Why(IntEnum):
    """Why doing a habit on a day counted as exploring. Where several hold, the greatest is given."""

    NOT = 0
    UNCERTAIN = 1
    EXPERIMENT = 2
    NEGLECTED = 3
    NEW = 4


SUGGESTED = {"new": Why.NEW, "uncertain": Why.UNCERTAIN}  # the kinds of suggestion that count when they are taken


@dataclass(frozen=True, eq=False)
class Meter:
    """A row for each calendar day."""

    days: Ints  # date ordinals
    counted: Flags  # logged, and past the first weeks
    why: NDArray[np.int8]  # days x habits

    @property
    def explored(self) -> Flags:
        return np.asarray(self.why.any(axis=1))

    def tally(self) -> tuple[Ints, Ints]:
        """For the window that ends on each day, how many days explored and how many counted."""
        window = np.ones(WINDOW, np.int64)
        explored, counted = (np.convolve(flags, window)[: len(flags)] for flags in (self.explored, self.counted))
        return explored, counted

    def readings(self) -> Floats:
        """The meter on each day. NaN where too few days count."""
        explored, counted = self.tally()
        return explored / np.where(counted >= FEWEST_DAYS, counted, np.nan)


def measure(
    days: Ints, logged: Flags, done: Flags, mine: Flags, sources: Iterable[Flags], meant: Iterable[tuple[int, int, Why]]
) -> Meter:
    """Find the days that explored.

    `done` is days x habits, and `mine` marks the habits that are mine to choose. Each of `sources` flags the days that
    came from one app: names that arrive with a new source are no adventure. `meant` has the row, habit and reason of
    each time that exploring was intended, which counts if the habit was indeed done.
    """
    active = np.asarray(done.any(axis=1))
    first_weeks = _settling(active)
    arriving = np.logical_or.reduce([first_weeks, *(_settling(source & active) for source in sources)])
    habit, row = np.nonzero(done.T)
    first = np.searchsorted(habit, habit)  # where each habit's own run of days begins
    times_before = np.arange(len(habit)) - first
    arriving |= np.bincount(row[times_before == 0], minlength=len(days)) >= _BURST
    waited = np.diff(np.cumsum(active)[row], prepend=0) - 1
    found = np.select(
        [
            arriving[row],
            times_before == 0,
            waited >= NEGLECTED_AFTER,
            ~arriving[row[first]] & (times_before < UNSURE_TIMES),
        ],
        [Why.NOT, Why.NEW, Why.NEGLECTED, Why.UNCERTAIN],
    )
    why = np.zeros(done.shape, np.int8)
    why[row, habit] = found
    for meant_row, meant_habit, reason in meant:
        why[meant_row, meant_habit] = max(why[meant_row, meant_habit], reason * done[meant_row, meant_habit])
    counted = logged & ~first_weeks & (np.cumsum(active) > 0)
    return Meter(days, counted, why * (counted[:, None] & mine))


def _settling(active: Flags) -> Flags:
    """The first weeks of a run of days, and the first weeks after each long break in it."""
    rows = np.flatnonzero(active)
    settling = np.zeros(len(active), bool)
    for stretch in np.split(rows, np.flatnonzero(np.diff(rows) > _BREAK_DAYS) + 1) if len(rows) else ():
        settled = max(stretch[0] + SETTLING_DAYS, stretch[:_SETTLING_ENTRIES][-1] + 1)
        settling[stretch[0] : settled] = True
    return settling

"""Weeks, months and years, and the moments that stand out in one."""

import calendar
import datetime as dt
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np

from journal.learning.replay import care
from journal.learning.replay.occasions import SURPRISING
from journal.model.arrays import Flags, Floats, Ints
from journal.model.history import History
from journal.model.replay import Span

_MOMENTS = {"week": 2, "month": 3, "year": 5}


@dataclass(frozen=True)
class Period:
    """A week from Monday, a calendar month or a calendar year."""

    span: Span
    first: dt.date

    @classmethod
    def around(cls, span: Span, day: dt.date) -> Self:
        if span == "week":
            return cls(span, day - dt.timedelta(day.weekday()))
        return cls(span, day.replace(day=1, month=day.month if span == "month" else 1))

    @property
    def last(self) -> dt.date:
        if self.span == "week":
            return self.first + dt.timedelta(6)
        month = self.first.month if self.span == "month" else 12
        return self.first.replace(month=month, day=calendar.monthrange(self.first.year, month)[1])

    @property
    def previous(self) -> Self:
        return self.around(self.span, self.first - dt.timedelta(1))

    def holds(self, day: Ints) -> Flags:
        return (day >= self.first.toordinal()) & (day <= self.last.toordinal())


def holding(days: Iterable[int], span: Span, today: dt.date) -> list[Period]:
    """The periods that hold any of some date ordinals up to today, newest first."""
    found, end = [], today.toordinal()
    for day in sorted(days, reverse=True):
        if day <= end:
            found.append(Period.around(span, dt.date.fromordinal(day)))
            end = found[-1].first.toordinal() - 1
    return found


@dataclass(frozen=True)
class Moments:
    """Episodes, by position. None is muted, and none is in two lists."""

    best: list[int]
    hardest: list[int]
    surprises: list[int]
    unrated: list[int]  # a few, spread over a period in which nothing was rated
    held_back: bool  # painful ones were left out, because recent days are low


def moments(history: History, error: Floats, period: Period, today: int) -> Moments:
    """What stood out. Only one painful episode is named, the hardest, and none in a low spell."""
    tone = care.tone_of(history.first_reward, history.hindsight, history.state)
    reward, count = history.reward, _MOMENTS[period.span]
    inside = period.holds(history.day) & ~history.muted
    shown = inside & ~np.isnan(reward)
    easy = shown & ~(tone <= care.PAINFUL)
    surprise = np.nan_to_num(error)

    def top(among: Flags, score: Floats, tiebreak: Floats, most: int) -> list[int]:
        found = np.flatnonzero(among)
        return [int(episode) for episode in found[np.lexsort((-tiebreak[found], -score[found]))[:most]]]

    best = top(easy & (reward >= 0), reward, surprise, count)
    easy[best] = False
    hardest = top(shown & (reward < reward[best].min(initial=np.inf)), -reward, -surprise, 1)
    easy[hardest] = False
    surprises = top(easy & (np.abs(surprise) >= SURPRISING), np.abs(surprise), reward, count)
    low = care.is_low(history.day, tone, today)
    held_back = low and bool(np.any(tone[hardest] <= care.PAINFUL))
    unrated = np.flatnonzero(inside & care.bearable(tone, low=low, after_pain=True) & ~shown.any())
    spread = unrated[:: max(1, len(unrated) // count)][:count].tolist()
    return Moments(best, [] if held_back else hardest, surprises, spread, held_back)

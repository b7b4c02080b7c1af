"""The geometry of the book's charts, in per cent of each chart, so that they fit any screen or paper."""

import datetime as dt
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from journal.model.episode import BEST, WORST

_LABELS = 4  # on a time axis, at most


class Worth(NamedTuple):
    """A habit's value, its 90% interval and its verdict."""

    habit: str
    value: float
    low: float
    high: float
    verdict: str


@dataclass(frozen=True, slots=True)
class Figures:
    """What the book's opening pages show."""

    span: tuple[dt.date, dt.date] | None
    episodes: int
    rewards: Mapping[dt.date, float]  # of each rated day
    values: Sequence[Worth]  # best first


@dataclass(frozen=True, slots=True)
class Trend:
    """Reward over time. A line breaks where a period has no rating."""

    period: str
    lines: list[list[tuple[float, float]]]
    labels: list[tuple[float, str]]


def height(reward: float) -> float:
    return round(100 * (BEST - reward) / (BEST - WORST), 2)


def trend(rewards: Mapping[dt.date, float]) -> Trend | None:
    """Daily rewards, or their means by week or month where days would be too many to see."""
    if len(rewards) < 2:
        return None
    first = min(rewards)
    length = (max(rewards) - first).days
    period = "day" if length <= 92 else "week" if length <= 2 * 366 else "month"
    periods = defaultdict(list)
    for day, reward in rewards.items():
        starts = {"day": day, "week": day - dt.timedelta(day.weekday()), "month": day.replace(day=1)}
        periods[max(starts[period], first)].append(reward)
    last = max(periods)

    def across(day: dt.date) -> float:
        return round(100 * (day - first).days / (last - first).days, 2)

    lines: list[list[tuple[float, float]]] = []
    previous = None
    for start, values in sorted(periods.items()):
        if previous is None or (start - previous).days > {"day": 1, "week": 7, "month": 31}[period]:
            lines.append([])
        lines[-1].append((across(start), height(fmean(values))))
        previous = start
    count = min(_LABELS, (last - first).days + 1)
    ticks = [first + (last - first) * step // (count - 1) for step in range(count)]
    labels = [(across(day), f"{day.day} {day:%b}" if length <= 300 else f"{day:%b %Y}") for day in ticks]
    return Trend(period, lines, labels)


def reach(values: Sequence[Worth]) -> float:
    """How far from zero the axis of habit values has to go."""
    return max((max(abs(worth.low), abs(worth.high), abs(worth.value)) for worth in values), default=0) or 1

"""My value system: which goals get my days, and which habits serve or trade off which goals."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from journal.learning.patterns.evidence import Series, Shortfall, clear
from journal.learning.values import HabitValue, Verdict
from journal.model.arrays import Floats
from journal.model.history import History

RECENT_DAYS = 90
FEWEST_DAYS = 14
_UNDER = 0.6  # a neglected goal gets less than this much of the share that its weight claims
_SELDOM = 1 / 3  # and is served on less than this share of days
_SURE = 0.99  # the chance of the sign: stricter than one verdict, since every habit is tried against every goal


@dataclass(frozen=True)
class Attention:
    """A goal's share of the weight that I give to goals, beside its share of the days that served any."""

    goal: str
    claimed: float
    given: float
    days: int  # on which it was rated above okay
    ever_rated: bool
    neglected: bool


@dataclass(frozen=True)
class Service:
    """What one habit is worth to each goal that can be measured."""

    habit: str
    values: dict[str, HabitValue]

    @property
    def serves(self) -> list[str]:
        return [g for g, v in self.values.items() if v.verdict is Verdict.HELPS and v.chance_positive >= _SURE]

    @property
    def costs(self) -> list[str]:
        return [g for g, v in self.values.items() if v.verdict is Verdict.HURTS and 1 - v.chance_positive >= _SURE]


def ratings_of(history: History, goal: int) -> Floats:
    """Each episode's rating for one goal, NaN where it has none."""
    links, ratings = history.goal_ratings, np.full(len(history.ids), np.nan)
    mine = links.target == goal
    ratings[links.episode[mine]] = links.value[mine]
    return ratings


def attention(history: History) -> list[Attention] | Shortfall:
    """The goals in use, over the latest days on which any goal was rated."""
    links = history.goal_ratings
    active = [place for place, goal in enumerate(history.goals) if goal.weight and not goal.archived]
    days, row = np.unique(history.day[links.episode], return_inverse=True)
    if len(days) < FEWEST_DAYS:
        return Shortfall(len(days), FEWEST_DAYS)
    rated, served = np.zeros((2, len(days), len(history.goals)), bool)
    rated[row, links.target] = True
    served[row[links.value > 0], links.target[links.value > 0]] = True
    # The days before a goal was first rated are not held against it: it may not have been named yet.
    begun = np.logical_or.accumulate(rated[:, active])[-RECENT_DAYS:]
    served = served[-RECENT_DAYS:, active]
    weights = np.array([history.goals[place].weight for place in active])
    fair = begun * weights * (served.sum(axis=1) / np.maximum(begun @ weights, 1e-9))[:, None]
    chances = []
    for since, got, due in zip(begun.T, served.T, fair.T, strict=True):
        little = since.sum() >= FEWEST_DAYS and got.sum() < min(_UNDER * due.sum(), _SELDOM * since.sum())
        chances.append(Series((got - due)[since]).mean(since[since]).p if little else 1.0)
    claimed, counts = weights / weights.sum(), served.sum(axis=0)
    given = counts / max(counts.sum(), 1)
    return [
        Attention(
            history.goals[place].name, float(claimed[i]), float(given[i]), int(counts[i]), bool(begun[-1, i]), flag
        )
        for i, (place, flag) in enumerate(zip(active, clear(chances), strict=True))
    ]


def services(values: Mapping[str, Sequence[HabitValue]]) -> list[Service]:
    """Habits that clearly bear on some goal, given each goal's own habit values. Trade-offs come first."""
    table: dict[str, dict[str, HabitValue]] = {}
    for goal, of_goal in values.items():
        for value in of_goal:
            if value.reason is None:
                table.setdefault(value.habit, {})[goal] = value
    found = [service for habit, row in table.items() if (service := Service(habit, row)).serves or service.costs]
    return sorted(found, key=lambda s: (not (s.serves and s.costs), -sum(abs(v.value) for v in s.values.values())))

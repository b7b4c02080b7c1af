"""What kind of episode this was, so that the question fits it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from journal.learning.expectations import Credit
from journal.learning.reading.grades import PROBABLE, lean
from journal.learning.replay import care, firsts
from journal.learning.values import HabitValue
from journal.model.history import History

SURPRISING = 0.6  # points between the reward and what was expected
_LEAST_CREDIT, _MOST_CREDITS = 0.1, 3
_PATTERN_DAYS, _PATTERN_TIMES, _PATTERN_SHARE, _PATTERN_LEAD = 28, 3, 0.75, 0.4


@dataclass(frozen=True)
class Occasion:
    """A group of prompts in data/prompts.toml, and the habit or person to ask about."""

    kind: str
    subject: str = ""


def earlier_credit(credited: Sequence[Credit], values: Mapping[str, HabitValue]) -> list[tuple[str, int, float]]:
    """Habits of earlier days whose later effect the diary supports: name, days since last done, and points in all."""
    acts = defaultdict(list)
    for credit in credited:
        if credit.days_before > 0:
            acts[credit.habit].append(credit)
    totals = [
        (habit, min(act.days_before for act in mine), sum(act.reward for act in mine)) for habit, mine in acts.items()
    ]
    supported = [
        (habit, days, points)
        for habit, days, points in totals
        if abs(points) >= _LEAST_CREDIT and lean(values[habit].later.verdict) * points > 0
    ]
    return sorted(supported, key=lambda total: -abs(total[2]))[:_MOST_CREDITS]


def occasions(
    history: History,
    episode: int,
    error: float,
    values: Mapping[str, HabitValue],
    earlier: Sequence[tuple[str, int, float]],
    *,
    painful: bool,
    seen_before: bool,
) -> Iterator[Occasion]:
    """Every occasion that fits an episode, the most telling first. The error is NaN if nothing was expected."""
    reward = history.reward[episode]
    if not painful:
        if seen_before:
            yield Occasion("again")
        yield from _about_habits(history, episode, values, earlier)
        for person in history.company.target[history.company.episode == episode][:1]:
            yield Occasion("company", history.people[person])
    if error >= SURPRISING and reward > 0 and not painful:
        yield Occasion("good_surprise")
    if error <= -SURPRISING and reward < -care.PAINFUL:
        yield Occasion("bad_surprise")
    if habit := _recurring(history, episode):
        yield Occasion("pattern", habit)
    if np.isnan(reward) and not painful:
        yield Occasion("unrated")
    yield Occasion("hard" if painful else "any")


def _about_habits(
    history: History, episode: int, values: Mapping[str, HabitValue], earlier: Sequence[tuple[str, int, float]]
) -> Iterator[Occasion]:
    for name, first in firsts.first_tries(history).items():
        if first == episode:
            yield Occasion("first_try", name)
    if history.reward[episode] > 0:
        for name, _, _ in earlier:
            if lean(values[name].later.verdict) >= PROBABLE:
                yield Occasion("delayed_payoff", name)
    episodes, habits = history.done
    for name in (history.habits[habit].name for habit in habits[episodes == episode]):
        if name in values and lean(values[name].same_day.verdict) > 0 and lean(values[name].later.verdict) <= -PROBABLE:
            yield Occasion("temptation", name)


def _recurring(history: History, episode: int) -> str | None:
    """A habit of this episode that has lately come mostly with episodes like it: hard, middling or good."""
    age = history.day[episode] - history.day
    lately = (age >= 0) & (age < _PATTERN_DAYS) & ~np.isnan(history.reward)
    side = np.sign(history.reward) * (np.abs(history.reward) >= -care.PAINFUL)
    alike = side == side[episode]
    episodes, habits = history.done
    for habit in habits[episodes == episode]:
        did = np.zeros(len(age), bool)
        did[episodes[habits == habit]] = True
        with_it, without = alike[lately & did], alike[lately & ~did]
        if history.habits[habit].kind == "outcome" or min(with_it.sum(), len(without)) < _PATTERN_TIMES:
            continue
        if with_it.mean() >= max(_PATTERN_SHARE, without.mean() + _PATTERN_LEAD):
            return history.habits[int(habit)].name
    return None

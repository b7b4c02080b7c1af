"""Situations in a journal: what each leads to, what works in it, and what I tend to do in it."""

import calendar
from dataclasses import dataclass
from typing import Literal

import numpy as np

from journal.learning.mixture import Estimate
from journal.learning.patterns import cues, policy, starts
from journal.learning.patterns.cues import Cue
from journal.learning.patterns.evidence import Finding, Shortfall
from journal.learning.values import HabitValue
from journal.model.episode import BEST, WORST
from journal.model.habit import Habit, Kind
from journal.model.journal import Journal
from journal.services import history as histories
from journal.services import settings
from journal.services.cache import remembered
from journal.services.explore import limits
from journal.services.learning import Learned, learn, load_diary
from journal.services.values import likely_feelings

_MAY_BE_CALLED = {"neglected": limits.is_mine_to_choose, "frequent": limits.may_cut_down}


@dataclass(frozen=True)
class When:
    """A kind of day."""

    kind: Literal["any", "weekday", "weekend", "low", "high", "circumstance"]
    circumstance: str = ""


def values_of(learned: Learned, kind: Kind) -> list[HabitValue]:
    """The values of the habits of one kind that are in use."""
    return learned.fit.values(learned.settings.discount, _names(learned.history.habits, kind))


def harmless_choices(learned: Learned) -> set[str]:
    """The habits that it is harmless to hint at doing more of."""
    return {habit.name for habit in learned.history.habits if limits.is_mine_to_choose(habit)}


def states(journal: Journal) -> list[Cue] | Shortfall:
    """What each state leads to, highest first. A cue's name is the state's number."""
    diary = load_diary(journal)
    stated = int((diary.rated & ~np.isnan(diary.state)).sum())
    if stated < cues.FEWEST_DAYS:
        return Shortfall(stated, cues.FEWEST_DAYS)
    levels = {str(level): cues.by_state(diary, level) for level in range(BEST, WORST - 1, -1)}
    return cues.forecasts(diary, levels, settings.load(journal).discount)


def weekdays(journal: Journal) -> list[Cue] | Shortfall:
    diary = load_diary(journal)
    by_name = dict(zip(calendar.day_name, cues.by_weekday(diary), strict=True))
    return cues.forecasts(diary, by_name, settings.load(journal).discount)


def choice_names(journal: Journal) -> list[str]:
    return _names(histories.load(journal).habits, "choice")


def circumstance_names(journal: Journal) -> list[str]:
    return _names(histories.load(journal).habits, "circumstance")


def circumstances(journal: Journal) -> list[Cue] | Shortfall:
    diary = load_diary(journal)
    situations = {name: cues.by_habit(diary, name) for name in circumstance_names(journal)}
    return cues.forecasts(diary, situations, settings.load(journal).discount)


def own_doing(journal: Journal) -> dict[str, Estimate]:
    """What each circumstance does by itself, as the learner sees it, on the scale of its forecast."""
    learned = learn(journal)
    measured = [value.habit for value in values_of(learned, "circumstance") if value.reason is None]
    return {name: cues.own_doing(learned.fit, name, learned.settings.discount) for name in measured}


def splits(journal: Journal) -> list[starts.Split] | Shortfall:
    """The choices that work differently on low and high starts."""
    learned = learn(journal)
    version = learned.fit, learned.settings.discount, learned.history.habits
    return remembered(journal, "splits", version, lambda: starts.splits(learned.fit, values_of(learned, "choice")))


def kinds_of_day(journal: Journal) -> list[When]:
    """Those that the journal has any of."""
    low, high = starts.low_and_high(load_diary(journal))
    by_start = [When("low"), When("high")] if low.any() and high.any() else []
    circumstances = [When("circumstance", name) for name in circumstance_names(journal)]
    return [When("any"), When("weekday"), When("weekend"), *by_start, *circumstances]


def tendencies(journal: Journal, when: When) -> list[policy.Tendency] | Shortfall:
    """What I do on a kind of day. A habit is left out if its label would be unsafe advice, such as less medicine."""
    learned = learn(journal)
    diary, special = learned.diary, dict[str, Estimate]()
    match when.kind:
        case "any":
            days = diary.logged
        case "weekday" | "weekend":
            days = (diary.weekday >= 5) == (when.kind == "weekend")
        case "circumstance":
            days = cues.by_habit(diary, when.circumstance).held
        case "low" | "high":
            days = starts.low_and_high(diary)[when.kind == "high"]
            if not isinstance(found := splits(journal), Shortfall):
                special = {split.habit: split.when_low if when.kind == "low" else split.when_high for split in found}
    measured = policy.tendencies(diary, values_of(learned, "choice"), days, special)
    if isinstance(measured, Shortfall):
        return measured
    habits = {habit.name: habit for habit in learned.history.habits}
    return [one for one in measured if not one.mismatch or _MAY_BE_CALLED[one.mismatch](habits[one.habit])]


def law_of_effect(journal: Journal) -> Finding | Shortfall:
    learned = learn(journal)
    names = _names(learned.history.habits, "choice")
    return remembered(journal, "law of effect", (learned.fit, *names), lambda: policy.law_of_effect(learned.fit, names))


def _names(habits: tuple[Habit, ...], kind: Kind) -> list[str]:
    """Those in use. One that is named like a feeling is no choice, even before it has been marked as an outcome."""
    feelings = likely_feelings(habits)
    return [habit.name for habit in habits if habit.kind == kind and not habit.archived and habit.name not in feelings]

"""Habit values as people read them: ranked, and set beside the plain facts."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from journal.config import shipped
from journal.learning.fit import Fit, fit
from journal.learning.reading.facts import Facts, plain_facts
from journal.learning.reading.findings import Finding, leading
from journal.learning.reading.timing import UNDISCOUNTED, Timing
from journal.learning.traces import LAGS
from journal.learning.values import HabitValue
from journal.model.habit import Habit
from journal.model.journal import Journal
from journal.model.settings import Settings
from journal.model.text import name_key
from journal.services import history as histories
from journal.services import settings as saved_settings
from journal.services.cache import remembered
from journal.services.learning import diary_of, learn

OUTCOME = "outcome"  # the verdict on a feeling, which is no cause and so has no value


@dataclass(frozen=True)
class Row:
    """One habit's value, its 90% interval and its verdict."""

    habit: str
    value: float
    low: float
    high: float
    verdict: str


def table(journal: Journal, **instead: Any) -> list[Row]:
    """Every habit, best first and outcomes last. `instead` stands in for saved settings, and is not saved."""
    settings = replace(saved_settings.load(journal), **instead)
    history = histories.load(journal)
    values = fit(diary_of(history), settings.learning_rate).values(settings.discount)
    rows = [Row(found.habit, float(found.value), found.low, found.high, str(found.verdict)) for found in values]
    outcomes = [Row(habit.name, 0.0, 0.0, 0.0, OUTCOME) for habit in history.habits if habit.kind == "outcome"]
    return sorted(rows, key=lambda row: -row.value) + outcomes


@dataclass(frozen=True, eq=False)
class Reading:
    """All that the Habits page says, by habit name. Outcomes are in `habits` only."""

    fit: Fit
    settings: Settings
    habits: dict[str, Habit]
    undiscounted: dict[str, HabitValue]
    facts: dict[str, Facts]
    findings: list[Finding]

    @cached_property
    def values(self) -> dict[str, HabitValue]:
        """Every habit's value at the saved discount."""
        return _by_name(self.fit.values(self.settings.discount))

    @property
    def in_use(self) -> list[HabitValue]:
        """The undiscounted values of the habits that are not archived."""
        return [value for name, value in self.undiscounted.items() if not self.habits[name].archived]

    def value(self, habit: str) -> HabitValue:
        return self.fit.values(self.settings.discount, [habit])[0]

    def ranked(self, habits: Iterable[str], part: slice) -> list[HabitValue]:
        """Part of a ranking. Best guesses are cheap and intervals are not, so only that part gets them."""
        discount = self.settings.discount
        guess = dict(zip(self.fit.diary.habits, self.fit.effects @ discount**LAGS, strict=True))
        return self.fit.values(discount, sorted(habits, key=lambda name: -guess[name])[part])

    def timing(self, habit: str) -> Timing:
        return Timing.of(self.undiscounted[habit])


def read(journal: Journal) -> Reading:
    """The current reading. Nothing in it is worked out again for a new discount until a value is asked for."""
    learned = learn(journal)
    fitted = learned.fit
    habits = {habit.name: habit for habit in learned.history.habits}

    def study() -> tuple[dict[str, HabitValue], dict[str, Facts], list[Finding]]:
        whole = fitted.values(UNDISCOUNTED)
        facts = plain_facts(fitted, whole)
        in_use = [value for value in whole if not habits[value.habit].archived]
        return _by_name(whole), facts, leading(fitted, in_use, facts)

    studied = remembered(journal, "findings", (fitted, learned.history.habits), study)
    return Reading(fitted, learned.settings, habits, *studied)


def likely_feelings(habits: Iterable[Habit]) -> list[str]:
    """Habits named like feelings and not yet marked as anything. It is only ever a suggestion."""
    feelings = set(shipped("feelings")["names"])
    return [habit.name for habit in habits if habit.kind == "choice" and name_key(habit.name) in feelings]


def _by_name(values: list[HabitValue]) -> dict[str, HabitValue]:
    return {value.habit: value for value in values}

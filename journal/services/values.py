"""Habit values as people read them: ranked, and set beside the plain facts."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from journal.config import shipped
from journal.learning.fit import Fit, fit
from journal.learning.reading.facts import Facts, plain_facts
from journal.learning.reading.findings import Finding, leading
from journal.learning.reading.timing import UNDISCOUNTED, Timing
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
    values: dict[str, HabitValue]  # at the saved discount, on which nothing below depends
    undiscounted: dict[str, HabitValue]
    facts: dict[str, Facts]
    findings: list[Finding]

    @property
    def in_use(self) -> list[HabitValue]:
        """The values of the habits that are not archived."""
        return [value for name, value in self.values.items() if not self.habits[name].archived]

    def timing(self, habit: str) -> Timing:
        return Timing.of(self.undiscounted[habit])


def read(journal: Journal) -> Reading:
    """The current reading. A new discount costs one pass over the habits, and no refit."""
    learned = learn(journal)
    fitted, discount = learned.fit, learned.settings.discount
    habits = {habit.name: habit for habit in learned.history.habits}

    def study() -> tuple[dict[str, HabitValue], dict[str, Facts], list[Finding]]:
        whole = fitted.values(UNDISCOUNTED)
        facts = plain_facts(fitted, whole)
        in_use = [value for value in whole if not habits[value.habit].archived]
        return _by_name(whole), facts, leading(fitted, in_use, facts)

    values = remembered(journal, "values by name", (fitted, discount), lambda: _by_name(fitted.values(discount)))
    studied = remembered(journal, "findings", (fitted, learned.history.habits), study)
    return Reading(fitted, learned.settings, habits, values, *studied)


def likely_feelings(habits: Iterable[Habit]) -> list[str]:
    """Habits named like feelings and not yet marked as anything. It is only ever a suggestion."""
    feelings = set(shipped("feelings")["names"])
    return [habit.name for habit in habits if habit.kind == "choice" and name_key(habit.name) in feelings]


def _by_name(values: list[HabitValue]) -> dict[str, HabitValue]:
    return {value.habit: value for value in values}

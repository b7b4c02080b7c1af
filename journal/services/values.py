"""Habit values as people read them: ranked, and set beside the plain facts."""

from dataclasses import dataclass, replace
from typing import Any

from journal.learning.fit import fit
from journal.model.journal import Journal
from journal.services import history as histories
from journal.services import settings as saved_settings
from journal.services.learning import diary_of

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

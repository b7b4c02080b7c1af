"""The one learner, run on each goal's own ratings."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from journal.learning.fit import fit
from journal.learning.patterns import goals
from journal.learning.patterns.evidence import Shortfall
from journal.learning.values import HabitValue
from journal.model.goal import FELT
from journal.model.history import Floats, History
from journal.model.journal import Journal
from journal.model.settings import Settings
from journal.services import history as histories
from journal.services import settings as saved_settings
from journal.services.cache import remembered
from journal.services.learning import diary_of, digest

FEWEST_DAYS = 21


@dataclass(frozen=True)
class ValueSystem:
    """Which habits bear on which goals. "How it felt" comes first among those that are `measured`."""

    measured: list[str]
    waiting: dict[str, Shortfall]
    services: list[goals.Service]


def read(journal: Journal, progress: Callable[[float], object] = float) -> ValueSystem:
    """Weights play no part here, so changing them refits nothing."""
    history, settings = histories.load(journal), saved_settings.load(journal)
    ratings = {goal.name: goals.ratings_of(history, i) for i, goal in enumerate(history.goals) if not goal.archived}
    days = {name: len(np.unique(history.day[~np.isnan(rated)])) for name, rated in ratings.items()}
    waiting = {name: Shortfall(count, FEWEST_DAYS) for name, count in days.items() if count < FEWEST_DAYS}
    if len(waiting) == len(ratings):
        return ValueSystem([], waiting, [])
    ready = {FELT: history.felt} | {name: rated for name, rated in ratings.items() if name not in waiting}
    values = {}
    for place, (name, rated) in enumerate(ready.items()):
        progress(place / len(ready))
        values[name] = _values(journal, place, history, rated, settings)
    return ValueSystem(list(ready), waiting, goals.services(values))


def _values(journal: Journal, place: int, history: History, ratings: Floats, settings: Settings) -> list[HabitValue]:
    diary = diary_of(history, ratings)
    version = digest(diary), settings.learning_rate, settings.discount
    values = remembered(
        journal, ("goal", place), version, lambda: fit(diary, settings.learning_rate).values(settings.discount)
    )
    archived = {habit.name for habit in history.habits if habit.archived}
    return [value for value in values if value.habit not in archived]

"""The one learner, run on each goal's own ratings."""

import datetime as dt
from dataclasses import dataclass

import numpy as np

from journal.learning.patterns import goals
from journal.learning.patterns.evidence import Shortfall
from journal.model.goal import FELT
from journal.model.history import History
from journal.model.journal import Journal
from journal.model.progress import Progress, unwatched
from journal.model.settings import Settings
from journal.services import history as histories
from journal.services import refits
from journal.services import settings as saved_settings
from journal.services.cache import remembered
from journal.services.learning import diary_of

FEWEST_DAYS = 21  # with a goal rated


@dataclass(frozen=True)
class ValueSystem:
    """Which habits bear on which goals. "How it felt" comes first among those that are `measured`."""

    measured: list[str]
    waiting: dict[str, Shortfall]
    services: list[goals.Service]


def read(journal: Journal, today: dt.date, progress: Progress = unwatched) -> ValueSystem:
    """From the days before today, so that logging today refits nothing. Nor do new weights, which play no part."""
    history, settings = histories.load(journal), saved_settings.load(journal)
    version = history, settings, today
    return remembered(journal, "value system", version, lambda: _study(journal, *version, progress))


def _study(journal: Journal, history: History, settings: Settings, today: dt.date, progress: Progress) -> ValueSystem:
    yesterday = today.toordinal() - 1
    ratings = {goal.name: goals.ratings_of(history, i) for i, goal in enumerate(history.goals) if not goal.archived}
    finished = history.day <= yesterday
    days = {name: len(np.unique(history.day[finished & ~np.isnan(rated)])) for name, rated in ratings.items()}
    waiting = {name: Shortfall(count, FEWEST_DAYS) for name, count in days.items() if count < FEWEST_DAYS}
    if len(waiting) == len(ratings):
        return ValueSystem([], waiting, [])
    ready = {FELT: history.felt} | {name: rated for name, rated in ratings.items() if name not in waiting}
    archived = {habit.name for habit in history.habits if habit.archived}
    values = {}
    for place, (name, rated) in enumerate(ready.items()):
        progress(place / len(ready), "Learning what serves each goal")
        diary = diary_of(history, rated).until(yesterday)
        found = refits.values(journal, ("goal", name), diary, settings.learning_rate, settings.discount)
        values[name] = [value for value in found if value.habit not in archived]
    return ValueSystem(list(ready), waiting, goals.services(values))

"""What rating episodes again has changed."""

import datetime as dt
from dataclasses import dataclass, replace

import numpy as np

from journal.learning.fit import fit
from journal.learning.replay.misjudging import Misjudging, misjudging
from journal.learning.replay.moves import Move, moves
from journal.model.journal import Journal
from journal.services import history as histories
from journal.services.cache import remembered
from journal.services.learning import diary_of, learn

_VISIBLE = 0.01  # points: a smaller move might not show in two decimals


@dataclass(frozen=True)
class SecondRating:
    """An episode that has been rated in hindsight."""

    episode: str
    day: dt.date
    first: float | None
    hindsight: float


def value_changes(journal: Journal, episode_id: str | None = None) -> list[Move]:
    """How habit values differ from what they would be without one episode's new rating, or without them all."""
    learned = learn(journal)
    history, settings = learned.history, learned.settings

    def compare() -> list[Move]:
        hindsight = history.hindsight.copy()
        hindsight[[episode_id in (None, other) for other in history.ids]] = np.nan
        without = replace(history, hindsight=hindsight)
        if np.array_equal(without.reward, history.reward, equal_nan=True):
            return []
        before = fit(diary_of(without), settings.learning_rate)
        return moves(before.values(settings.discount), learned.fit.values(settings.discount), _VISIBLE)

    return remembered(journal, "value changes", (history, settings, episode_id), compare)


def leaning(journal: Journal) -> Misjudging:
    history = histories.load(journal)
    return misjudging(history.first_reward, history.hindsight)


def second_ratings(journal: Journal) -> list[SecondRating]:
    """Oldest first, without muted episodes."""
    history = histories.load(journal)
    return [
        SecondRating(
            episode=history.ids[at],
            day=dt.date.fromordinal(history.day[at]),
            first=None if np.isnan(history.first_reward[at]) else float(history.first_reward[at]),
            hindsight=float(history.hindsight[at]),
        )
        for at in np.flatnonzero(~np.isnan(history.hindsight) & ~history.muted)
    ]

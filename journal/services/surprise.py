"""How an episode compared with what was expected: its TD error."""

from dataclasses import dataclass

import numpy as np

from journal.model.episode import BEST, WORST
from journal.model.journal import Journal
from journal.services.learning import learn

FEWEST_DAYS = 7  # rated ones before the episode; with fewer, an expectation is mostly a guess


@dataclass(frozen=True)
class Surprise:
    expected: float
    reward: float
    usual_size: float  # the sd of such surprises

    @property
    def size(self) -> float:
        return self.reward - self.expected


def of_episode(journal: Journal, episode_id: str) -> Surprise | None:
    """None for an unrated episode, or while too little came before it."""
    learned = learn(journal)
    history, place = learned.history, learned.history.index.get(episode_id)
    if place is None:
        return None
    earlier = history.day[(history.day < history.day[place]) & ~np.isnan(history.reward)]
    expectations = learned.fit.episodes
    if len(np.unique(earlier)) < FEWEST_DAYS or not expectations.known[place]:
        return None
    expected = float(np.clip(expectations.expected[place], WORST, BEST))
    return Surprise(expected, float(history.reward[place]), float(expectations.usual_error[place]))

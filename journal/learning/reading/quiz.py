"""A short series of now-or-later choices, and the discount that best explains the answers."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from journal.model.arrays import Floats
from journal.model.settings import MAX_DISCOUNT

QUESTIONS = 6
_SLIP = 0.1  # the chance of an answer that goes against a person's own discount


@dataclass(frozen=True)
class Offer:
    """Some good hours today, or some after a wait."""

    now: int
    later: int
    days: int

    @property
    def threshold(self) -> float:
        """The discount at which both are worth the same. Anyone above it would wait."""
        return float((self.now / self.later) ** (1 / self.days))


# In order of threshold, from 0.17 to 1.01, and closest together where values change fastest.
OFFERS = (
    Offer(1, 6, 1),
    Offer(1, 3, 1),
    Offer(1, 2, 1),
    Offer(1, 2, 2),
    Offer(1, 3, 5),
    Offer(1, 3, 7),
    Offer(1, 2, 7),
    Offer(2, 3, 7),
    Offer(1, 2, 21),
    Offer(2, 3, 30),
    Offer(4, 3, 30),
)
_THRESHOLDS = np.array([offer.threshold for offer in OFFERS])
_EDGES = np.array([0, *_THRESHOLDS, MAX_DISCOUNT])
_CANDIDATES = (_EDGES[:-1] + _EDGES[1:]) / 2

Answers = Mapping[Offer, bool]  # True for "I would wait"


def next_offer(answers: Answers) -> Offer | None:
    """The unasked offer whose answer is hardest to foresee, or None once enough have been asked."""
    if len(answers) >= QUESTIONS:
        return None
    chances = _chances(answers)
    unasked = (offer for offer in OFFERS if offer not in answers)
    return min(unasked, key=lambda offer: abs(chances[offer.threshold < _CANDIDATES].sum() - 0.5))


def suggested_discount(answers: Answers) -> float:
    """The median of the discounts that could lie behind the answers."""
    return round(float(_CANDIDATES[np.searchsorted(np.cumsum(_chances(answers)), 0.5)]), 2)


def _chances(answers: Answers) -> Floats:
    chances = np.ones(len(_CANDIDATES))
    for offer, waits in answers.items():
        chances *= np.where((offer.threshold < _CANDIDATES) == waits, 1 - _SLIP, _SLIP)
    return np.asarray(chances / chances.sum())

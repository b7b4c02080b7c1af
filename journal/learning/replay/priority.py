"""Choosing the day's episodes: the size of the TD error, weighed by how recent and how fresh each one is."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from journal.learning.replay import care
from journal.model.arrays import Flags, Floats, Ints

CARDS_A_DAY = 3
GAPS = (4, 14, 45, 120, 365)  # days of rest after the first, second and later looks
SKIP_GAPS = (30, 120, 365)
OLD_DAYS = 60

_LEAST_INTEREST = 0.2  # points added to every error, so that a day that went as expected still has a chance
_UNRATED_ERROR = 0.5
_RECENT_HALF_LIFE = 25  # days; the curve is flat at first, so the whole of the last two weeks competes evenly
_ARCHIVE = 0.2  # the weight that is left when an episode is no longer recent
_LOOKED_AT, _PASSED_OVER = 0.6, 0.6  # for each earlier look, and each offer that got no answer
_JITTER = 0.05
_SAME_DAY, _SAME_SIGN, _ALSO_OLD = 0.4, 0.9, 0.5  # for each such card that is in the hand already
_WORTH_A_CARD = 0.25  # the priority that a second or third card needs


@dataclass(frozen=True, eq=False)
class Pool:
    """What decides whether an episode may come back, with an entry for each. None of it needs the learner."""

    day: Ints
    tone: Floats
    muted: Flags
    looks: Ints
    due: Ints  # the first day on which it may be offered
    passed_over: Ints
    after_pain: bool  # yesterday's cards had a painful one

    def available(self, today: int) -> Flags:
        """Those that are due and kind to show. Old pain is never dug up."""
        low = care.is_low(self.day, self.tone, today)
        kind = care.bearable(self.tone, low=low, after_pain=self.after_pain)
        return (self.due <= today) & ~self.muted & kind & ~((self.tone <= care.PAINFUL) & (today - self.day > OLD_DAYS))


def schedule(day: Ints, looks: Iterable[tuple[int, int, bool]]) -> tuple[Ints, Ints]:
    """How often each episode was looked at, and when it is due. A look is an episode, a day and whether skipped."""
    count, due = np.zeros_like(day), day + 1
    for episode, when, skipped in looks:
        gaps = SKIP_GAPS if skipped else GAPS
        due[episode] = max(due[episode], when + gaps[min(count[episode], len(gaps) - 1)])
        count[episode] += 1
    return count, due


def priorities(pool: Pool, error: Floats, reward: Floats, today: int) -> Floats:
    """Each episode's claim to a card, in points. Before the learner expects anything, the reward itself stands in."""
    size = np.where(np.isnan(error), np.nan_to_num(np.abs(reward) / 2, nan=_UNRATED_ERROR), np.abs(error))
    # Counting from the due day lets an episode that was looked at return when its gap is over, however old it is.
    recent = 0.5 ** (((today - pool.due) / _RECENT_HALF_LIFE) ** 2)
    fresh = _LOOKED_AT ** np.sqrt(pool.looks) * _PASSED_OVER**pool.passed_over
    weight = (_ARCHIVE + (1 - _ARCHIVE) * recent) * fresh
    return np.where(pool.available(today), (_LEAST_INTEREST + size) * weight, 0)


def choose(pool: Pool, error: Floats, reward: Floats, today: int, seed: int) -> list[int]:
    """Up to three episodes, unlike each other. At most one is painful, and it does not come last."""
    worth = priorities(pool, error, reward, today)
    claim = worth * np.random.default_rng(seed).lognormal(0, _JITTER, len(error))
    painful, old = pool.tone <= care.PAINFUL, today - pool.due > OLD_DAYS
    hand: list[int] = []
    while len(hand) < CARDS_A_DAY and claim.any():
        best = int(claim.argmax())
        hand.append(best)
        claim[pool.day == pool.day[best]] *= _SAME_DAY
        claim[error * error[best] > 0] *= _SAME_SIGN
        claim[old & old[best]] *= _ALSO_OLD
        claim[painful & painful[best]] = 0
        claim[worth < _WORTH_A_CARD] = claim[best] = 0
    easy = [episode for episode in hand if not painful[episode]]
    return easy[:-1] + [episode for episode in hand if painful[episode]] + easy[-1:]

"""Whether ratings given in the moment lean one way, seen from hindsight."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from journal.learning.replay.care import PAINFUL
from journal.model.arrays import Floats

FEWEST = 5
_Z = 1.645  # 90% intervals
_SLIGHT = 0.3  # points: a lean inside this is not worth a word
_USUAL_VARIANCE = 0.5  # counted as one more rating, so that a few equal shifts do not look certain

Verdict = Literal["better", "worse", "same", "unclear"]


@dataclass(frozen=True)
class Lean:
    """How much better some episodes look in hindsight, on average, in points."""

    count: int
    shift: float
    low: float
    high: float

    @property
    def verdict(self) -> Verdict:
        if self.low > 0 or self.high < 0:
            return "better" if self.shift > 0 else "worse"
        return "same" if self.low > -_SLIGHT and self.high < _SLIGHT else "unclear"


@dataclass(frozen=True)
class Misjudging:
    """The lean of all episodes that were rated twice, and of those first rated hard or good. None is too few."""

    count: int
    overall: Lean | None
    hard: Lean | None
    good: Lean | None


def misjudging(first: Floats, hindsight: Floats) -> Misjudging:
    shift = hindsight - first
    twice = ~np.isnan(shift)
    groups = (twice, twice & (first <= PAINFUL), twice & (first >= -PAINFUL))
    return Misjudging(int(twice.sum()), *(_lean(shift[group]) for group in groups))


def _lean(shifts: Floats) -> Lean | None:
    count = len(shifts)
    if count < FEWEST:
        return None
    mean = float(shifts.mean())
    variance = (float(((shifts - mean) ** 2).sum()) + _USUAL_VARIANCE) / count
    student = _Z + (_Z**3 + _Z) / (4 * (count - 1))  # Student's t, to first order
    margin = student * (variance / count) ** 0.5
    return Lean(count, mean, mean - margin, mean + margin)

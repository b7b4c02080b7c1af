"""Beliefs about a number, as mixtures of normal curves, and the summaries that people are shown."""

from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr, ndtri

from journal.model.arrays import Floats

TAIL = 0.05  # intervals hold 90%
Z = float(ndtri(1 - TAIL))
_HALVINGS = 15


@dataclass(frozen=True)
class Estimate:
    """A best guess and its 90% interval."""

    value: float
    low: float
    high: float


@dataclass(frozen=True, eq=False)
class Band:
    """A curve and its 90% band. `at` is what it runs along: lags, discounts, amounts or date ordinals."""

    at: Floats
    value: Floats
    low: Floats
    high: Floats


def normal_band(at: Floats, value: Floats, variance: Floats) -> Band:
    """The band of a curve whose errors are normal."""
    half = Z * np.sqrt(np.maximum(variance, 0))
    return Band(at, value, value - half, value + half)


@dataclass(frozen=True, eq=False)
class Mixture:
    """Components run along the last axis."""

    chance: Floats
    open_chance: Floats  # the chances for someone who does not presume that habits are idle or simple
    means: Floats
    sds: Floats

    def times(self, factor: Floats | float) -> "Mixture":
        factor = np.asarray(factor)[..., None]
        return Mixture(self.chance, self.open_chance, self.means * factor, self.sds * np.abs(factor))

    @property
    def mean(self) -> Floats:
        return np.asarray((self.chance * self.means).sum(axis=-1))

    @property
    def sd(self) -> Floats:
        spread = self.sds**2 + (self.means - self.mean[..., None]) ** 2
        return np.asarray(np.sqrt((self.chance * spread).sum(axis=-1)))

    def chance_above(self, level: float) -> Floats:
        return np.asarray((self.chance * ndtr((self.means - level) / self._safe_sds)).sum(axis=-1))

    def interval(self) -> tuple[Floats, Floats]:
        """The open-minded 90% interval, stretched if need be to hold the mean.

        The plain posterior interval shrinks to a point at zero as soon as "nothing" is likely, and so misses
        just those habits that matter but have not yet shown it.
        """
        mean = self.mean
        return np.minimum(self._quantile(TAIL), mean), np.maximum(self._quantile(1 - TAIL), mean)

    @property
    def _safe_sds(self) -> Floats:
        return np.maximum(self.sds, 1e-100)

    def _quantile(self, share: float) -> Floats:
        centre = (self.open_chance * self.means).sum(axis=-1, keepdims=True)
        variance = (self.open_chance * (self.sds**2 + (self.means - centre) ** 2)).sum(axis=-1, keepdims=True)
        step, sds = np.sqrt(variance / TAIL), self._safe_sds  # Chebyshev: the quantile lies within this step
        for _ in range(_HALVINGS):
            step = step / 2
            below = (self.open_chance * ndtr((centre - self.means) / sds)).sum(axis=-1, keepdims=True)
            centre = centre + np.where(below < share, step, -step)
        return np.asarray(centre[..., 0])

"""Telling a pattern from chance, when one day resembles the next and many things are compared at once."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import stdtr, stdtrit

from journal.learning.mixture import TAIL, Estimate
from journal.model.arrays import Flags, Floats, Ints

# The chance allowed that a whole chart of nothing shows even one clear finding. It is low as there are many charts.
FALSE_ALARM = 0.025
_LONGEST_ECHO = 120  # steps over which luck may carry
_LEAST_SD = 1e-6  # keeps rounding error from counting as a difference between identical ratings


@dataclass(frozen=True)
class Finding(Estimate):
    """An estimate, and the chance of one this far from zero if nothing were there."""

    p: float


@dataclass(frozen=True)
class Shortfall:
    """How far a diary is from having enough to answer a question."""

    have: int
    need: int


class Series:
    """Outcomes in order of time, NaN where unknown. What `strata` share (a weekday, say) does not count as luck."""

    def __init__(self, values: Floats, strata: Ints | None = None) -> None:
        self.known: Flags = ~np.isnan(values)
        self._values = np.nan_to_num(values)
        self._strata = np.zeros(len(values), np.int64) if strata is None else strata
        count, levels = int(self.known.sum()), len(np.unique(self._strata[self.known]))
        self._spread = self._centred(self._values, self.known) * np.sqrt(count / max(count - levels, 1))
        lags = max(1, min(count // 4, _LONGEST_ECHO))
        self._pairs = np.maximum(_lagged_products(self.known.astype(float), lags), 1)
        self._taper = (1 + np.cos(np.pi * np.arange(lags) / lags)) / 2

    def measure(self, weights: Floats, cases: int, signal: Sequence[Floats] = ()) -> Finding:
        """A weighted sum of the outcomes. Luck is whatever `signal`, the shapes that a real effect would take, leaves.

        The interval widens when it rests on few `cases`, or on few separate stretches of luck.
        """
        luck = self._spread
        if signal:
            shapes = np.column_stack([self._centred(shape, self.known) for shape in signal])
            luck = luck - shapes @ np.linalg.lstsq(shapes, luck)[0]
        covariance = _lagged_products(luck, len(self._taper)) / self._pairs
        overlap = self._taper * _lagged_products(weights, len(self._taper))
        independent = overlap[0] * covariance[0]
        carried = independent + 2 * overlap[1:] @ covariance[1:]
        stretches = _stretches(overlap, self._taper * covariance, len(luck))
        left = max(stretches - 1 - len(signal) / 2, 1)  # fitting the level and the signal uses some up
        variance = max(independent, carried * stretches / left, weights**2 @ luck**2)
        value, sd = float(weights @ self._values), max(float(np.sqrt(variance)), _LEAST_SD)
        freedom = max(min(cases - 1, left), 1)
        half = sd * float(stdtrit(freedom, 1 - TAIL))
        return Finding(value, value - half, value + half, 2 * float(stdtr(freedom, -abs(value) / sd)))

    def mean(self, among: Flags) -> Finding:
        """The mean of some outcomes, of which at least one must be known."""
        among = among & self.known
        return self.measure(among / among.sum(), int(among.sum()), [among.astype(float)])

    def contrast(self, marked: Flags, among: Flags) -> Finding:
        """Marked outcomes less the others of their stratum. With nothing to compare, it is zero and no finding."""
        among = among & self.known
        spread = self._centred(marked.astype(float), among)
        compared = spread != 0
        cases = min((compared & marked).sum(), (compared & ~marked).sum())
        return self.measure(spread / (spread @ spread or 1), int(cases), [spread])

    def _centred(self, values: Floats, among: Flags) -> Floats:
        means = np.bincount(self._strata, values * among) / np.maximum(np.bincount(self._strata, among), 1)
        return np.asarray(among * (values - means[self._strata]))


def clear(p: Sequence[float]) -> list[bool]:
    """Which of several findings stand once their number is allowed for (Holm's method)."""
    order = np.argsort(p)
    stands = np.zeros(len(p), bool)
    stands[order] = np.logical_and.accumulate(np.sort(p) * np.arange(len(p), 0, -1) <= FALSE_ALARM)
    return [bool(flag) for flag in stands]


def _stretches(overlap: Floats, covariance: Floats, length: int) -> float:
    """How many independent pieces an estimate of variance is made of (Satterthwaite's rule, over frequencies)."""
    shares = np.prod([np.maximum(2 * np.fft.fft(lags, length).real - lags[0], 0) for lags in (overlap, covariance)], 0)
    return float(shares.sum() ** 2 / (shares @ shares)) if shares @ shares > 0 else length


def _lagged_products(series: Floats, lags: int) -> Floats:
    size = 1 << (len(series) + lags).bit_length()
    return np.fft.irfft(np.abs(np.fft.rfft(series, size)) ** 2, size)[:lags]

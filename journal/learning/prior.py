"""What the learner expects of habits before it has read a diary: most do little, and few act slowly.

A habit's effect belongs to one family. Within it, the effect is one of a few shapes times a signed size, plus some
free play. How common each family and size is, the learner then works out from the person's other habits.
Sizes are in sds of the daily reward, and every shape has a sum of squares of 1.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from journal.learning import traces
from journal.learning.traces import LAGS
from journal.model.arrays import Floats

_RUNGS = np.array([0.06, 0.14, 0.3, 0.52, 1.0, 2.4])
SIZES: Floats = np.concatenate([-_RUNGS, _RUNGS])
SIZE_SD: Floats = 0.3 * np.abs(SIZES)
SIZE_CHANCE: Floats = np.array([0.09, 0.12, 0.17, 0.565, 0.045, 0.01])
MATTERS_CHANCE: Floats = np.array([0.65, 0.35])  # that a habit does nothing; that it does something
MOMENT_CHANCE: Floats = np.array(
    [0.5, 0.5]
)  # that a same-day effect spreads over the day; that it stays in its episode

# How many habits' worth of evidence each of those expectations counts for.
MATTERS_WEIGHT = 3.5
FAMILY_WEIGHT = 4.0
SIZE_WEIGHT = 4.0
MOMENT_WEIGHT = 2.0


@dataclass(frozen=True, eq=False)
class Family:
    """One way in which a habit can act."""

    name: str
    chance: float  # among habits that do something
    shapes: Floats  # shapes x traces
    play: Floats  # traces x directions: each direction is added with a standard normal weight
    open_mind: float = 1  # multiplies its chance when intervals are drawn, which must allow for the unusual


def _shapes(*curves: Floats | Sequence[float]) -> Floats:
    padded = np.array([np.pad(curve, (0, traces.HORIZON - len(curve))) for curve in curves], dtype=float)
    return traces.weights_of(padded / np.linalg.norm(padded, axis=1, keepdims=True))


def _fade(carry: float, start: int = 0) -> Floats:
    return np.where(start <= LAGS, carry ** np.maximum(LAGS - start, 0), 0)


def _swell(peak: float) -> Floats:
    return np.asarray(LAGS**2 * np.exp(-2 * LAGS / peak))


def _play(same_day: float = 0, next_day: float = 0, after: float = 0) -> Floats:
    """Leeway around a shape, as sds: on the day itself, on the next, and in a fade over the week after."""
    sds = np.array([same_day, next_day, after])
    return np.asarray((sds * _shapes([1], [0, 1], _fade(0.7, 2)).T)[:, sds > 0])


_LINGERS = _shapes([1, 0.25], [1, 0.6], [1, 1], [1, 1, 1, 1], _fade(0.3), _fade(0.45), _fade(0.6), _fade(0.8))
_DAYS_AFTER = _shapes([0, 1], [0, 1, 1], [0, 0, 1], [0, 0, 0, 1], _fade(0.5, 1), _fade(0.75, 1), _swell(2.5))
_REBOUNDS = _shapes([1, -1], [1, -1.5, -0.7], [0.5, -1, -0.5], _fade(0) - 0.25 * _fade(0.7, 1))
_BUILDS = _shapes(*(_swell(peak) for peak in (4, 6, 9, 13, 20)))
_UNUSUAL = _shapes(_fade(0.88), _fade(0.96), [1] * 7, [1] * 14, [0] * 5 + [1] * 7, [0] * 12 + [1] * 10)
_ANY_CURVE = np.diag([0.35, 0.2, 0.15, 0.12, 0.08, 0.05, 0.03, 0.015, 0.005])

NOTHING = Family("nothing", 1, np.zeros((1, traces.COUNT)), _play(), open_mind=0.05)
FAMILIES = (
    Family("same day", 0.52, _shapes([1]), _play()),
    Family("lingers", 0.11, _LINGERS, _play(0.05, 0.03, 0.04), open_mind=3),
    Family("next day", 0.11, _shapes([0, 1]), _play()),
    Family("days after", 0.05, _DAYS_AFTER, _play(0.2, 0.05, 0.05), open_mind=2),
    Family("rebounds", 0.08, _REBOUNDS, _play(0.15, 0.05, 0.05)),
    Family("builds slowly", 0.09, _BUILDS, _play(0.2)),
    Family("any curve", 0.04, _UNUSUAL, _ANY_CURVE, open_mind=2),
)

"""Lives have calm stretches and stormy ones. A stormy week says less about habits, and is trusted less.

Without this, one terrible fortnight is blamed on whichever rare habit came before it.
"""

from itertools import product

import numpy as np

from journal.model.arrays import Floats, Ints

_REACHES = (1.5, 4.0, 12.0)  # days over which a storm's strength falls to 1/e
_STRENGTHS = (0.2, 0.4, 0.6)  # the share of a day's variance that follows its neighbours'
_LEAD_NEEDED = 3.0  # log likelihood over an evenly noisy life


def trust(errors: Floats, day: Ints) -> Floats | float:
    """A factor for each filtered row that evens out the size of errors: 1 if they are even already."""
    if not errors.any():
        return 1.0
    squares = errors**2 / np.mean(errors**2)
    total, count = np.bincount(day, squares).astype(float), np.bincount(day).astype(float)
    nearby = {reach: (_smooth(total, reach)[day], _smooth(count, reach)[day]) for reach in _REACHES}

    def variance(reach: float, strength: float, own: float) -> Floats:
        """The local variance, leaning to 1 where days are few. `own` is how much a row's own error counts."""
        total, count = nearby[reach]
        return np.asarray(1 - strength + strength * (total + (own - 1) * squares + 0.5) / (count + (own - 1) + 0.5))

    def lead(choice: tuple[float, float]) -> float:
        foretold = variance(*choice, own=0)
        return float(np.sum(squares - squares / foretold - np.log(foretold)) / 2)

    reach, strength = best = max(product(_REACHES, _STRENGTHS), key=lead)
    if lead(best) < _LEAD_NEEDED:
        return 1.0
    weights = 1 / variance(reach, strength, own=1)
    # A large error lowers its own weight, so the weights claim too much. This is the sandwich correction for that.
    response = np.mean(weights - 2 * weights**2 * squares * strength / (nearby[reach][1] + 0.5))
    return np.asarray(np.sqrt(weights * response**2 / (np.mean(weights**2 * squares) * weights.mean())))


def _smooth(by_day: Floats, reach: float) -> Floats:
    span = int(4 * reach)
    return np.convolve(by_day, np.exp(-np.abs(np.arange(-span, span + 1)) / reach))[span:-span]

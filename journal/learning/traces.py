"""The traces that doing a habit leaves over the following days.

A habit has one weight per trace, and its effect k days later is `weights @ TRACES[:, k]`. Each trace is a tent that
peaks on one day and falls to nothing at its neighbours' peaks, so a weight is simply the effect on that day.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from journal.model.arrays import Floats

HORIZON = 60  # days over which a habit can have an effect
LAGS = np.arange(HORIZON)
PEAKS = np.array([0, 1, 2, 3, 5, 8, 13, 21, 34])
COUNT = len(PEAKS)
TRACES: Floats = np.array([np.interp(LAGS, [*PEAKS, HORIZON], peak) for peak in np.eye(COUNT, COUNT + 1)])
SAME_DAY: Floats = np.eye(COUNT)[0]  # the first trace is the day itself and nothing more

# Row i, column t: what was done on day i of a window two horizons long leaves this on day t of its second half.
_AGES = HORIZON + LAGS - np.arange(2 * HORIZON)[:, None]
_BLOCKS = np.where((_AGES >= 0) & (_AGES < HORIZON), TRACES[:, _AGES % HORIZON], 0).copy()


def worth(discount: float) -> Floats:
    """The discounted reward in one unit of each trace, so that a habit's value is `weights @ worth`."""
    return TRACES @ float(discount) ** LAGS


def weights_of(curves: Floats) -> Floats:
    """The weights that come closest to effect curves given day by day."""
    return np.asarray(curves @ np.linalg.pinv(TRACES))


def lay(series: Floats) -> Floats:
    """The traces on each day: (series, days) of what was done gives (series, traces, days)."""
    count, days = series.shape
    blocks = days // HORIZON + 1
    padded = np.pad(series, ((0, 0), (HORIZON, blocks * HORIZON - days)))
    windows = sliding_window_view(padded, 2 * HORIZON, axis=1)[:, ::HORIZON].copy()
    return np.asarray((windows[:, None] @ _BLOCKS).reshape(count, COUNT, blocks * HORIZON)[..., :days])


def reward_from(series: Floats, weights: Floats) -> Floats:
    """The reward that arrives on each day from all series, without laying every trace out."""
    days = series.shape[1]
    by_lag = TRACES.T @ (weights.T @ series)
    reward = np.zeros(days)
    for lag in range(min(HORIZON, days)):
        reward[lag:] += by_lag[lag, : days - lag]
    return reward

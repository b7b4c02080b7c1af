"""How much exploring to aim for: less with experience, never none, and more when life has changed."""

import numpy as np

from journal.model.arrays import Flags, Floats

LEAST_TARGET = 0.05
FIRST_TARGET, SETTLED_TARGET = 0.25, 0.10
MOST_RISE = 0.15
_EASING_DAYS = 365  # logged days
_WINDOWS = (7, 14, 28)  # rated days
_FEWEST_BEFORE = 28  # rated days, before a change can be told from how things were
_SUSPECT, _CERTAIN = 3.0, 4.0  # standard errors
_FADING_DAYS = 45
_LARGEST_SURPRISE = 3.0  # sds: one dreadful day is not a new life


def aims(logged: Flags, chosen: float | None) -> Floats:
    """The target on each day while life stays the same: the one chosen, or else one that eases."""
    if chosen is not None:
        return np.full(len(logged), max(chosen, LEAST_TARGET))
    experience: Floats = np.cumsum(logged) / _EASING_DAYS
    return SETTLED_TARGET + (FIRST_TARGET - SETTLED_TARGET) * np.exp(-experience)


def raised(aim: Floats, change: Floats) -> Floats:
    """The target on each day, given how clearly life has changed."""
    return np.minimum(aim + MOST_RISE * change, 1)


def life_change(surprise: Floats) -> Floats:
    """On each day, from 0 to 1, how clearly the learner has lately been wrong in a way that it was not before.

    `surprise` is each day's TD error over its usual size, or NaN. Errors that keep to one side count, and so do errors
    that have grown. The alarm then fades over some weeks.
    """
    rows = np.flatnonzero(~np.isnan(surprise))
    errors = surprise[rows].clip(-_LARGEST_SURPRISE, _LARGEST_SURPRISE)
    total, squares = (np.concatenate([[0], np.cumsum(series)]) for series in (errors, errors**2))
    score = np.zeros(len(surprise))
    for window in _WINDOWS:
        end = np.arange(_FEWEST_BEFORE + window, len(rows) + 1)
        before = np.maximum(squares[end - window] / (end - window), 0.25)
        lopsided = np.abs(total[end] - total[end - window]) / np.sqrt(window * before)
        # The cube root of a ratio of variances is close to normal.
        ratio = (squares[end] - squares[end - window]) / window / before
        grown = (np.cbrt(ratio) - 1) / np.sqrt(2 / (9 * window) + 2 / (9 * (end - window)))
        score[rows[end - 1]] = np.maximum(score[rows[end - 1]], np.maximum(lopsided, grown))
    alarm = ((score - _SUSPECT) / (_CERTAIN - _SUSPECT)).clip(0, 1)
    faded = np.arange(len(alarm)) / _FADING_DAYS
    return np.asarray(np.maximum.accumulate(np.where(alarm > 0, alarm + faded, 0)) - faded).clip(0, 1)


def shortfall(reading: float, target: float) -> float:
    """The share of the target that is not met. With no reading (NaN) there is none."""
    return 0.0 if np.isnan(reading) else max(1 - reading / target, 0.0)

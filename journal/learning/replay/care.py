"""Keeping replay from feeding rumination."""

import numpy as np

from journal.model.arrays import Flags, Floats, Ints

PAINFUL = -0.5  # ratings from here down show as "Poor" or "Awful"
RECENT_DAYS = 7
_AWFUL = -1.5
_SHARP_DAYS, _SHARP_LOW = 3, -1.0


def tone_of(first_reward: Floats, hindsight: Floats, state: Floats) -> Floats:
    """How much each episode may hurt to read: its lower rating, or else its state. NaN is unknown."""
    rating = np.fmin(first_reward, hindsight)
    return np.where(np.isnan(rating), state, rating)


def day_means(day: Ints, values: Floats) -> tuple[Ints, Floats]:
    """The days that have a known value, in order, and the mean of each."""
    known = ~np.isnan(values)
    days, row = np.unique(day[known], return_inverse=True)
    return days, np.bincount(row, values[known]) / np.bincount(row)


def is_low(day: Ints, tone: Floats, today: int) -> bool:
    """Whether today is awful, or the last few days or the last week have been low. One bad day gone by is no spell."""
    recent = (day > today - RECENT_DAYS) & (day <= today)
    days, means = day_means(day[recent], tone[recent])
    if np.any(means[days == today] <= _AWFUL):
        return True
    if np.count_nonzero(means <= PAINFUL) < 2:
        return False
    return bool(means[-_SHARP_DAYS:].mean() <= _SHARP_LOW or means.mean() <= PAINFUL)


def bearable(tone: Floats, *, low: bool, after_pain: bool) -> Flags:
    """Which episodes may be offered. In a low spell, one whose tone is unknown waits too."""
    if low:
        return tone > PAINFUL
    return ~((tone <= PAINFUL) & after_pain)

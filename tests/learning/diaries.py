"""Small simulated diaries with effects planted by the test that uses them."""

import numpy as np
import pandas as pd

from journal.learning.fit import fit
from journal.learning.notebook import diary_of
from journal.simulation.lives import wander


def quiet_days(length=365, seed=0, habits=("walk", "read", "cook", "call"), noise=0.5):
    """Habits done at random on a third of the days, none of which matters."""
    rng = np.random.default_rng(seed)
    dates = pd.date_range("2023-01-02", periods=length)
    days = pd.DataFrame((rng.random((length, len(habits))) < 1 / 3).astype(float), dates, list(habits))
    days["reward"] = noise * (0.7 * wander(rng, (length,), 0.5) + 0.7 * rng.normal(size=length))
    return days


def with_effect(days, habit, curve):
    """The diary in which doing a habit adds `curve` to that day and the next ones."""
    return days.assign(reward=days["reward"] + np.convolve(days[habit], curve)[: len(days)])


def learn(days, learning_rate=None):
    return fit(diary_of(days), learning_rate)


def value_of(days, habit, discount=0.9, learning_rate=None):
    return learn(days, learning_rate).values(discount, [habit])[0]

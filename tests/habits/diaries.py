"""Small simulated diaries in which the truth is known."""

import datetime as dt

import numpy as np
import pandas as pd

from journal.learning.fit import fit
from journal.learning.notebook import diary_of
from journal.model.episode import Action, Episode
from journal.store import episodes
from journal.store.database import writing

SLOW = np.arange(40) ** 2 * np.exp(-np.arange(40) / 3)
INVESTMENT = np.r_[-0.4, 2 * SLOW[1:] / SLOW.sum()]
EFFECTS = {"Run": INVESTMENT, "Drinks": [0.4, -0.6, -0.3], "Friends": [0.5], "Commute": [-0.5], "Tidying": [0]}


def life(length, effects=EFFECTS, seed=0, noise=0.4):
    """Days up to yesterday. Each habit is done on a third of them, and adds its effect to that day and the next."""
    rng = np.random.default_rng(seed)
    dates = pd.date_range(end=dt.date.today() - dt.timedelta(1), periods=length)
    days = pd.DataFrame({name: (rng.random(length) < 1 / 3).astype(float) for name in effects}, dates)
    reward = rng.normal(0, noise, length)
    for name, effect in effects.items():
        reward += np.convolve(days[name] - 1 / 3, effect)[:length]
    return days.assign(reward=reward)


def fitted(days, learning_rate=0):
    return fit(diary_of(days), learning_rate)


def by_name(learned, discount=1):
    return {value.habit: value for value in learned.values(discount)}


def store(journal, days, amounts=()):
    """Put days into a journal, an episode each."""
    made = [
        Episode(
            day.date(),
            None if np.isnan(row["reward"]) else float(np.clip(row["reward"], -2, 2)),
            actions=tuple(
                Action(name, float(done) if name in amounts else None)
                for name, done in row.drop("reward").items()
                if done
            ),
            note="A day.",
        )
        for day, row in days.iterrows()
    ]
    with writing(journal) as db:
        episodes.put(db, made)

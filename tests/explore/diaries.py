"""Small simulated diaries, with days counted back from a fixed today."""

import datetime as dt

import numpy as np

from journal.model.episode import Action, Episode
from journal.store import episodes
from journal.store.database import writing

TODAY = dt.date(2026, 6, 15)
NOW = dt.datetime(2026, 6, 15, 19, tzinfo=dt.UTC)


def ago(days, today=TODAY):
    return today - dt.timedelta(days)


def episode(age, reward=None, *did, today=TODAY):
    return Episode(ago(age, today), reward, actions=tuple(map(Action, did)))


def store(journal, *some):
    with writing(journal) as db:
        episodes.put(db, some)


def life(days, habits, today=TODAY, noise=0.4, seed=0):
    """Days up to yesterday. `habits` gives each name a chance and an effect, either of which may depend on the age."""
    rng = np.random.default_rng(seed)

    def at(age, setting):
        return setting(age) if callable(setting) else setting

    lived = []
    for age in range(days, 0, -1):
        done = {name: at(age, effect) for name, (chance, effect) in habits.items() if rng.random() < at(age, chance)}
        lived.append(episode(age, float(np.clip(rng.normal(sum(done.values()), noise), -2, 2)), *done, today=today))
    return lived


ROUTINE = {"Tea": (0.8, 0), "Reading": (0.4, 0)}

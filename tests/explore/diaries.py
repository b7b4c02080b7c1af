"""Small simulated journals for Explore."""

import datetime as dt

import numpy as np

from tests.episodes import TODAY, episode

NOW = dt.datetime.combine(TODAY, dt.time(19), dt.UTC)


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

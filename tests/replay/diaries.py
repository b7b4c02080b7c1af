"""Small simulated journals for Replay."""

import numpy as np

from tests.episodes import TODAY, episode


def calm(days=60, last=1, without=(), today=TODAY):
    """Days of 0 or +1, in which a walk tends to bring the +1."""
    chance = np.random.default_rng(1)
    life = []
    for age in range(days, last - 1, -1):
        walk, tea, fluke = chance.random(3) < (0.4, 0.5, 0.15)
        if age not in without:
            life.append(episode(age, float(walk != fluke), *["Walk"] * int(walk), *["Tea"] * int(tea), today=today))
    return life


def with_effect(curve, days=240):
    """Days on which "It" adds `curve` to that day and those after. It was last done 1 and 4 days ago."""
    chance = np.random.default_rng(2)
    done = chance.random(days) < 0.3
    done[-5:] = False, True, False, False, True
    reward = (0.5 + np.convolve(done, curve)[:days] + chance.normal(0, 0.2, days)).clip(-2, 2)
    return [episode(days - row, float(reward[row]), *["It"] * int(done[row]), "Tea") for row in range(days)]

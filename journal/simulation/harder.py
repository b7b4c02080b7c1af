"""Lives beyond the yardstick's: other shapes and sizes of effect, thinner diaries, and effects planted in real ones."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from journal.simulation.lives import DISCOUNT, LAGS, MIXED, World, effect

OTHER_SHAPES = ("skips days", "plateau", "long fade", "withdrawal", "late window")
PLANTED = (*MIXED, "now", "any size", "any size")

WORLDS = {
    "other shapes": World(OTHER_SHAPES, weekend=0.5, phases=0.5, drift=0.2),
    "any sizes": World(("any size",) * 8, weekend=0.5, phases=0.5, drift=0.2, carry=0.3),
    "gappy": World(MIXED, weekend=0.5, phases=1, drift=0.2, missing=0.4),
    "rare": World(("now", "now", "tomorrow", "lingers", "any size", "any size"), habits=24, rates=(0.015, 0.1)),
    "many small": World(("small",) * 20, habits=24, weekend=0.5, phases=0.5, drift=0.2),
    "sticky mood": World(MIXED, mood_led=1, phases=1.5, drift=0.5, carry=0.9),
}


def any_effect(kind: str, rng: np.random.Generator) -> NDArray[np.float64]:
    """Extra mood on each day after doing a habit once, for the yardstick's kinds of effect and more."""
    if kind not in (*OTHER_SHAPES, "any size", "small"):
        return effect(kind, rng)
    size = rng.uniform(0.25, 0.6) * rng.choice([-1, 1])
    curve = np.zeros(len(LAGS))
    match kind:
        case "skips days":
            curve[rng.integers(2, 5)] = size
        case "plateau":
            curve[: rng.integers(3, 8)] = size / 2
        case "long fade":
            curve[:] = size / 2 * rng.uniform(0.75, 0.92) ** LAGS
        case "withdrawal":
            curve[:] = -0.3 * size * rng.uniform(0.6, 0.85) ** LAGS
            curve[0] = size
        case "late window":
            curve[rng.integers(4, 14) + np.arange(7)] = size / 3
        case "any size":
            curve[:] = rng.laplace(0, 0.2) * rng.choice([0, 0, 0.3, 0.5]) ** LAGS
            curve[1] += rng.laplace(0, 0.04)
        case "small":
            curve[:2] = rng.normal(0, [0.12, 0.04])
    return curve


def plant(days: pd.DataFrame, kinds: tuple[str, ...], seed: int) -> tuple[pd.DataFrame, pd.Series]:
    """A real diary with its rewards moved by whole weeks, so that only the effects planted here are real."""
    rng = np.random.default_rng(seed)
    calendar = days.asfreq("D")
    calendar = calendar.iloc[len(calendar) % 7 :]
    weeks = len(calendar) // 7
    reward = np.roll(calendar["reward"].to_numpy(), 7 * rng.integers(weeks // 8, weeks - weeks // 8))
    habits = calendar.drop(columns="reward").copy()
    truth = pd.Series(0.0, habits.columns)
    common = habits.columns[habits.mean().between(0.05, 0.7)]
    for name, kind in zip(rng.permutation(common), kinds, strict=False):
        curve = any_effect(kind, rng)
        reward = reward + np.convolve(habits[name].fillna(0), curve)[: len(reward)]
        truth[name] = curve @ DISCOUNT**LAGS
    return habits.assign(reward=reward).dropna(), truth

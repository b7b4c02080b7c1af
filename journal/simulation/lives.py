"""The yardstick's worlds: simulated diaries, and the true value of each habit in them.

A diary has one row per logged day, a `reward` column from 1 to 5 and a 0/1 column per habit. A habit's true value is
the discounted sum of the extra reward that doing it once brings. Published figures depend on every random draw here.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

DISCOUNT = 0.9
LAGS = np.arange(60)
MIXED = ("now", "lingers", "tomorrow", "hangover", "investment")


@dataclass(frozen=True)
class World:
    """How a life hides the worth of its habits."""

    effects: tuple[str, ...] = ("now",) * 5  # one per habit that matters; the rest do nothing
    habits: int = 16
    rates: tuple[float, float] = (0.12, 0.5)  # share of days on which a habit is done
    weekend: float = 0  # weekends lift mood and change what is done
    mood_led: float = 0  # yesterday's mood changes what is done
    riders: int = 0  # useless habits that mostly come with a useful one
    phases: float = 0  # habits come and go over weeks
    drift: float = 0  # mood wanders over months
    carry: float = 0.6  # day-to-day persistence of mood
    missing: float = 0  # share of days not logged


WORLDS = {
    "plain": World(),
    "delayed": World(MIXED, phases=0.5),
    "weekend": World(weekend=1),
    "mood-led": World(mood_led=1),
    "riders": World(riders=4),
    "seasons": World(phases=1, drift=0.4),
    "nothing": World((), weekend=1, mood_led=1, phases=1, drift=0.4, missing=0.1),
    "messy": World(MIXED, weekend=1, mood_led=1, riders=2, phases=1, drift=0.3, missing=0.1),
    "crowded": World(
        ("now", "tomorrow") * 3 + ("faint",) * 10,
        habits=40, rates=(0.03, 0.35), weekend=0.7, phases=1, drift=0.25, carry=0.3, missing=0.05,
    ),
}  # fmt: skip


def effect(kind: str, rng: np.random.Generator) -> NDArray[np.float64]:
    """Extra mood on each day after doing a habit once."""
    size, sign = rng.uniform(0.25, 0.6), rng.choice([-1, 1])
    curve: NDArray[Any] = np.zeros(len(LAGS))
    match kind:
        case "now":
            curve[0] = sign * size
        case "faint":
            curve[0] = sign * size / 4
        case "lingers":
            curve = sign * size * rng.uniform(0.3, 0.6) ** LAGS
        case "tomorrow":
            curve[1] = sign * size
        case "hangover":
            curve[:3] = size * np.array([0.7, -1.2, -0.6])
        case "investment":
            curve = LAGS**2 * np.exp(-2 * LAGS / rng.uniform(4, 14))
            curve *= rng.uniform(1.5, 2.5) / curve.sum()
            curve[0] = -0.4 * size
        case _:
            raise ValueError(f"unknown kind of effect: {kind}")
    return curve


def wander(rng: np.random.Generator, shape: tuple[int, ...], carry: float) -> NDArray[np.float64]:
    """Autoregressive noise of variance 1 along the first axis."""
    path = rng.normal(size=shape)
    for day in range(1, len(path)):
        path[day] = carry * path[day - 1] + np.sqrt(1 - carry**2) * path[day]
    return path


def live(
    world: World, length: int, seed: int, effect: Callable[..., NDArray[np.float64]] = effect
) -> tuple[pd.DataFrame, pd.Series]:
    """One diary, and the true value of each of its habits."""
    rng, count = np.random.default_rng(seed), world.habits
    dates = pd.date_range(end="2026-06-30", periods=length, name="date")
    curves = np.zeros((count, len(LAGS)))
    for habit, kind in enumerate(world.effects):
        curves[habit] = effect(kind, rng)

    rates = rng.uniform(*world.rates, count)
    weekend = world.weekend * ((dates.day_of_week >= 5) - 2 / 7)
    urge = np.log(rates / (1 - rates)) + world.phases * wander(rng, (length, count), 0.95)
    urge += np.outer(weekend, rng.choice([-2, 0, 2], count))
    led = world.mood_led * rng.choice([-1, 0, 1], count)

    usual = 3.2
    mood = usual - rates @ curves.sum(axis=1) + 0.5 * weekend + rng.normal(0, 0.45, length)
    mood += world.drift * wander(rng, (length,), 0.99) + 0.45 * wander(rng, (length,), world.carry)
    done = np.zeros((length, count), dtype=int)
    for day in range(length):
        pull = urge[day] + led * (mood[day - 1] - usual if day else 0)
        done[day] = rng.random(count) < 1 / (1 + np.exp(-pull))
        for rider in range(world.riders):
            if rng.random() < 0.7:
                done[day, -1 - rider] = done[day, rider]
        mood[day : day + len(LAGS)] += (done[day] @ curves)[: length - day]

    names = [f"habit {number:02}" for number in rng.permutation(count)]
    days = pd.DataFrame(done, dates, names).sort_index(axis=1)
    days["reward"] = mood.round().clip(1, 5)
    on_scale = ((mood > 1) & (mood < 5)).mean()  # effects past the ends of the scale go unrecorded
    truth = pd.Series(on_scale * curves @ DISCOUNT**LAGS, names).sort_index()
    return days[rng.random(length) >= world.missing], truth

"""The demo's simulated year: an invented life in which the true worth of each habit is known."""

import datetime as dt
from dataclasses import dataclass
from typing import Any

import numpy as np

from journal.model.episode import BEST, WORST, Action, Episode, Rating

DAYS = 365
SEED = 4
_LAGS = np.arange(60)


@dataclass(frozen=True)
class _Day:
    date: dt.date
    done: list[dict[str, Any]]
    amounts: dict[str, float]
    morning: float
    mood: float


def simulate(script: dict[str, Any], today: dt.date) -> list[Episode]:
    """Episodes for the year up to yesterday, following data/demo.toml."""
    rng = np.random.default_rng(SEED)
    # The life is drawn in whole weeks that end on a Sunday, so that it is much the same on whichever day it is opened.
    sunday = today + dt.timedelta(6 - today.weekday())
    dates = [sunday - dt.timedelta(ago) for ago in range(DAYS + 6, -1, -1)]
    owed, carried, episodes = np.zeros(len(dates) + len(_LAGS)), 0.0, []
    for number, date in enumerate(dates):
        carried = 0.5 * carried + rng.normal(0, 0.3)
        weekend = date.weekday() >= 5
        morning = script["baseline"] + carried + owed[number]
        drawn = {habit["name"] for habit in script["habits"] if rng.random() < _chance(habit, number, weekend, morning)}
        drawn |= {habit["name"] for habit in script["habits"] if (today - date).days in habit.get("days_ago", ())}
        done = [habit for habit in script["habits"] if habit.get("comes_with", habit["name"]) in drawn]
        amounts = {habit["name"]: float(rng.choice(habit["amounts"])) for habit in done if "amounts" in habit}
        for habit in done:
            share = amounts[habit["name"]] / np.mean(habit["amounts"]) if "amounts" in habit else 1
            owed[number : number + len(_LAGS)] += np.sqrt(share) * _effect(habit)
        mood = script["baseline"] + carried + owed[number] + 0.25 * weekend + rng.normal(0, 0.25)
        episodes.append(_episode(_Day(date, done, amounts, morning, mood), script, rng))
    return [episode for episode in episodes if 0 < (today - episode.day).days <= DAYS and rng.random() > 0.03]


def _chance(habit: dict[str, Any], number: int, weekend: bool, morning: float) -> float:
    first, last = habit.get("between", (0, 2 * DAYS))
    chance: float = habit.get("chance", (0, 0))[weekend] * (1.8 if habit.get("when_low") and morning < 0 else 1)
    return chance if first <= number <= last else 0


def _effect(habit: dict[str, Any]) -> np.ndarray:
    """Extra reward on each day after doing a habit once."""
    curve = np.zeros(len(_LAGS))
    soon = habit.get("effect", [])
    curve[: len(soon)] = soon
    slow = _LAGS**2 * np.exp(-2 * _LAGS / 5)  # peaks after five days
    return curve + slow * float(habit.get("slow_payoff", 0) / slow.sum())


def _episode(day: _Day, script: dict[str, Any], rng: np.random.Generator) -> Episode:
    def face(mean: float, spread: float = 0) -> float:
        return float(np.clip(round(rng.normal(mean, spread)), WORST, BEST)) + 0.0

    def serves(part: str, name: str) -> float:
        return float(sum(habit.get(part, {}).get(name, 0) for habit in day.done))

    reward = face(day.mood)
    remarks = [str(rng.choice(habit["notes"])) for habit in day.done if "notes" in habit and rng.random() < 0.45]
    closing = str(rng.choice(script["closings"][int(np.sign(reward)) + 1])) if rng.random() < 0.7 else ""
    people = [name for name in script["people"] if any(name in habit.get("people", ()) for habit in day.done)]
    feelings = (Action(script["feeling"]),) if reward == BEST else ()
    return Episode(
        day.date,
        reward,
        " ".join([*remarks[:2], closing]).strip(),
        tuple(Action(habit["name"], day.amounts.get(habit["name"])) for habit in day.done) + feelings,
        state=face(day.morning, 0.35) if rng.random() < 0.7 else None,
        time=dt.time(int(rng.integers(20, 24)), int(rng.integers(60))),
        people=tuple(Rating(name, face(serves("people", name), 0.5)) for name in people),
        goals=tuple(
            Rating(name, face(day.mood + serves("goals", name), 0.5)) for name in script["goals"] if rng.random() < 0.3
        ),
        starred=reward == BEST and rng.random() < 0.25,
        id=f"demo-{day.date}",
    )

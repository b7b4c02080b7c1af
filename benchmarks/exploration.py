"""The app's suggestions against simple rivals, in closed loop on simulated lives.

    python -m benchmarks.exploration [--lives 40] [--first-seed 0] [--refit 7]

A person has 16 habits, and has never tried half of them. After two months of logging they get one suggestion a day for
two years, and take it on 60% of days. Every 180 days a third of the effects are drawn afresh. Regret adds up, over the
suggestions taken, the value of the best habit less the value of the one suggested.
"""

import argparse
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from journal.learning.diary import Diary
from journal.learning.explore import meter, policy, target
from journal.learning.explore.prospects import prospects
from journal.learning.fit import fit
from journal.model.settings import DEFAULT_DISCOUNT
from journal.simulation.lives import LAGS, MIXED, World, effect, wander
from journal.simulation.lives import WORLDS as YARDSTICK

HABITS, OPENING, DAYS, TAKEN, EPOCH = 16, 60, 730, 0.6, 180
FIRST_DAY = 738_886  # a Monday, as a date ordinal
NOTHING = np.zeros(len(LAGS))

# How an effect is drawn, and what else moves mood and habits.
WORLDS: dict[str, tuple[Callable, World]] = {
    "all matter": (lambda rng: rng.normal(0, 0.3) * (LAGS == 0), YARDSTICK["plain"]),
    "half matter": (lambda rng: effect("now", rng) if rng.random() < 0.5 else NOTHING, YARDSTICK["plain"]),
    "messy": (lambda rng: effect(rng.choice(MIXED), rng) if rng.random() < 0.5 else NOTHING, YARDSTICK["messy"]),
}


@dataclass(frozen=True)
class Past:
    """All that a policy may see: the days before today. An unlogged day has no reward and nothing done."""

    reward: np.ndarray
    done: np.ndarray


def regret(world_name: str, seed: int, suggest: Callable[[Past], int | None]) -> float:
    """One life. It is asked for a suggestion only on days when it will take it, and its luck is the same for all."""
    draw, world = WORLDS[world_name]
    rng, length = np.random.default_rng([seed, list(WORLDS).index(world_name)]), OPENING + DAYS
    curves = np.array([draw(rng) for _ in range(HABITS)])
    rates, tried = rng.uniform(*world.rates, HABITS), rng.permutation(HABITS) < HABITS // 2
    weekend = world.weekend * ((np.arange(length) % 7 >= 5) - 2 / 7)
    urge = np.log(rates / (1 - rates)) + world.phases * wander(rng, (length, HABITS), 0.95)
    urge += np.outer(weekend, rng.choice([-2, 0, 2], HABITS)) + rng.logistic(size=urge.shape)
    led = world.mood_led * rng.choice([-1, 0, 1], HABITS)
    mood = 0.2 - (tried * rates) @ curves.sum(axis=1) + 0.5 * weekend + rng.normal(0, 0.45, length)
    mood += world.drift * wander(rng, (length,), 0.99) + 0.45 * wander(rng, (length,), world.carry)
    takes, logs = rng.random(length) < TAKEN, rng.random(length) >= world.missing

    reward, seen, total = np.full(length, np.nan), np.zeros((length, HABITS), bool), 0.0
    for day in range(length):
        if day > OPENING and (day - OPENING) % EPOCH == 0:
            for habit in rng.choice(HABITS, HABITS // 3 + (rng.random() < 1 / 3), replace=False):
                curves[habit] = draw(rng)
        done = tried & (urge[day] + led * (mood[day - 1] - 0.2 if day else 0) > 0)
        if day >= OPENING and takes[day]:
            values = curves @ DEFAULT_DISCOUNT**LAGS
            total += values.max()
            if (habit := suggest(Past(reward[:day], seen[:day]))) is not None:
                total -= values[habit]
                done[habit] = True
        mood[day : day + len(LAGS)] += (done @ curves)[: length - day]
        if logs[day]:
            reward[day], seen[day] = mood[day].round().clip(-2, 2), done
    return total


@dataclass
class App:
    """The app's learner, meter and policy at their default settings. To save time it refits only every few days."""

    refit: int
    fitted: int = 0
    taken: list[tuple[int, policy.Pick]] = field(default_factory=list)

    def __call__(self, past: Past) -> int | None:
        row, diary = len(past.reward), diary_of(past)
        today, logged = FIRST_DAY + row, ~np.isnan(past.reward)
        if row // self.refit > self.fitted:
            self.fitted, learned = row // self.refit, fit(diary)
            self.prospects = prospects(learned, DEFAULT_DISCOUNT, today)
            change = target.life_change(learned.days.error / learned.days.usual_error)
            self.target = target.raised(target.aims(diary.logged, None), change)[-1]
        meant = [
            (day, pick.habit, meter.SUGGESTED[pick.kind]) for day, pick in self.taken if pick.kind in meter.SUGGESTED
        ]
        marks = meter.measure(FIRST_DAY + np.arange(row), logged, past.done, np.ones(HABITS, bool), [], meant)
        nudged = np.isin(range(HABITS), [pick.habit for day, pick in self.taken if row - day < policy.NUDGE_DAYS])
        picks = policy.rank(diary, self.prospects, nudged, target.shortfall(marks.readings()[-1], self.target), today)
        best = next((pick for pick in picks if pick.habit is not None), None)  # this world has no catalogue
        self.taken += [(row, best)] if best else []
        return best and best.habit


def diary_of(past: Past) -> Diary:
    rows = np.flatnonzero(~np.isnan(past.reward))
    episode, habit = np.nonzero(past.done[rows])
    return Diary.from_episodes(
        day=FIRST_DAY + rows,
        reward=past.reward[rows],
        state=np.full(len(rows), np.nan),
        action_episode=episode,
        action_habit=habit,
        action_amount=np.full(len(habit), np.nan),
        habits=[f"habit {number:02}" for number in range(HABITS)],
    )


def averages(epsilon: Callable[[int], float], seed: int) -> Callable[[Past], int]:
    """Epsilon-greedy on mean reward with a habit less mean reward without, brought up to date every day."""
    rng = np.random.default_rng(seed)

    def suggest(past: Past) -> int:
        if rng.random() < epsilon(len(past.reward) - OPENING + 1):
            return int(rng.integers(HABITS))
        logged = ~np.isnan(past.reward)
        reward, done = past.reward[logged], past.done[logged]
        times, with_it = done.sum(axis=0), reward @ done
        lead = with_it / np.maximum(times, 1) - (reward.sum() - with_it) / np.maximum(len(reward) - times, 1)
        return int(np.argmax(lead * (times > 0) + 1e-9 * rng.random(HABITS)))

    return suggest


RIVALS: dict[str, Callable[[int], float]] = {
    "greedy": lambda day: 0,
    "epsilon 0.1": lambda day: 0.1,
    "epsilon 1/sqrt(day)": lambda day: day**-0.5,
    "epsilon 30/(30+day)": lambda day: 30 / (30 + day),
    "epsilon 0.99^day": lambda day: max(0.99**day, 0.02),
}


def lead(app: np.ndarray, rivals: np.ndarray) -> str:
    """The best rival's regret over the app's, with a 90% bootstrap interval. Lives run along the last axis."""
    lives = np.random.default_rng(0).integers(len(app), size=(2000, len(app)))
    best = rivals[rivals.mean(axis=1).argmin()]
    low, high = np.quantile(best[lives].mean(axis=1) / app[lives].mean(axis=1), [0.05, 0.95])
    return f"{best.mean() / app.mean():.2f} ({low:.2f} to {high:.2f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--lives", type=int, default=40, help="lives per world")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--refit", type=int, default=7, help="days between refits; the app refits after every episode")
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.lives)

    def show(name: str, table: np.ndarray) -> None:
        print(name, *(f"{mean:.1f}" for mean in table.mean(axis=1)), lead(table[0], table[1:]), sep=" | ", flush=True)

    print("world", "app", *RIVALS, "lead over the best rival", sep=" | ")
    tables = []
    for world in WORLDS:
        app = [regret(world, seed, App(options.refit)) for seed in seeds]
        rivals = [[regret(world, seed, averages(rule, seed)) for seed in seeds] for rule in RIVALS.values()]
        tables.append(np.array([app, *rivals]))
        show(world, tables[-1])
    show("mean", np.mean(tables, axis=0))


if __name__ == "__main__":
    main()

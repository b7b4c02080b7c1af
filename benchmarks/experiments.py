"""How often experiments cry wolf, and whether their promised power holds, on simulated people.

    python -m benchmarks.experiments [--people 2000] [--first-seed 0]

Each person logs for a while, is given the plan that the app recommends, and follows it in their own way. Mood has a
weekend, runs of good and bad days and a slow drift, each differing from person to person, and is rated on five faces.
"""

import argparse
import datetime as dt
from dataclasses import dataclass

import numpy as np
from scipy.signal import lfilter

from journal.learning.explore import design
from journal.learning.explore.design import TIMINGS, Timing
from journal.learning.explore.trial import Result, analyse
from journal.model.explore import DO, MAX_EXPERIMENT_DAYS, Experiment

START = dt.date(2026, 1, 5)


@dataclass(frozen=True)
class Person:
    """How someone goes about an experiment."""

    history: int = 180  # days logged beforehand
    slips: float = 1 - design.KEPT  # share of days that go against the schedule, by chance
    missing: float = 0.1
    skips_bad_days: bool = False
    hides_bad_days: bool = False  # half of the bad do days go unlogged
    stops_when_clear: bool = False  # looks at the result after every pair
    gives_up: bool = False  # stops once the habit seems to be doing harm


USELESS = {
    "follows the plan": Person(),
    "skips it on bad days": Person(skips_bad_days=True),
    "stops as soon as it looks clear": Person(stops_when_clear=True),
    "gives up when it seems to hurt": Person(gives_up=True),
    "all three": Person(skips_bad_days=True, stops_when_clear=True, gives_up=True),
    "leaves bad do days unlogged": Person(hides_bad_days=True),
}
USEFUL = {
    "half a year logged": Person(),
    "two weeks logged": Person(history=14),
    "a quarter of days missing": Person(missing=0.25),
}


def mood(rng: np.random.Generator, length: int) -> np.ndarray:
    def wander(carry: float) -> np.ndarray:
        return lfilter([np.sqrt(1 - carry**2)], [1, -carry], rng.normal(size=length + 300))[300:]

    weekend = rng.uniform(0, 0.5) * (np.arange(length) % 7 >= 5)
    moving = (
        rng.uniform(0.3, 0.7) * wander(0) + rng.uniform(0.2, 0.6) * wander(0.6) + rng.uniform(0, 0.3) * wander(0.99)
    )
    return rng.uniform(-0.3, 0.6) + weekend + moving


def faces(feeling: np.ndarray) -> np.ndarray:
    return feeling.round().clip(-2, 2)


def run(person: Person, timing: Timing, seed: int, useful: bool) -> tuple[Result, design.Plan]:
    """One experiment. A useful habit moves the rating by just the effect that the plan promised to detect."""
    rng = np.random.default_rng([seed, timing.block])
    feeling = mood(rng, person.history + MAX_EXPERIMENT_DAYS)
    logged = rng.random(len(feeling)) >= person.missing
    plan = design.recommended(design.plans(np.where(logged, faces(feeling), np.nan)[: person.history], timing))
    schedule = plan.draw(int(rng.integers(2**63)))
    experiment = Experiment("habit", START, schedule, timing.block, timing.lead_in, plan.noise, plan.detectable)
    feeling, logged = (series[person.history :][: plan.days] for series in (feeling, logged))

    assigned, bad = np.array([letter == DO for letter in schedule]), feeling < np.quantile(feeling, 0.3)
    done = (assigned ^ (rng.random(plan.days) < person.slips)) & ~(bad & person.skips_bad_days)
    logged = logged & ~(person.hides_bad_days & bad & assigned & (rng.random(plan.days) < 0.5))
    if useful:
        delay = np.eye(timing.lead_in + 1)[-1] if timing.lead_in < 2 else np.full(timing.lead_in, 1 / timing.lead_in)
        feeling = feeling + _size(feeling, plan.detectable) * (lfilter(delay, 1, done) - 0.5)
    reward = np.where(logged, faces(feeling), np.nan)

    watching, pair = person.stops_when_clear or person.gives_up, 2 * timing.block
    for days in range(pair if watching else plan.days, plan.days + 1, pair):
        result = analyse(experiment, START + dt.timedelta(days), reward, logged, done & logged)
        clear = person.stops_when_clear and result.finding != "can't tell"
        if clear or (person.gives_up and result.pairs >= 5 and result.difference < -0.4):
            break
    return result, plan


def _size(feeling: np.ndarray, effect: float) -> float:
    """The lift in mood that moves the mean rating by `effect`. It is a little more, since the scale has ends."""
    sizes = np.linspace(0, 8, 161)[:, None]
    moved = ((feeling + sizes / 2).clip(-2, 2) - (feeling - sizes / 2).clip(-2, 2)).mean(axis=1)
    return float(np.interp(effect, moved, sizes[:, 0]))


def share_found(person: Person, timing: Timing, seeds: range, useful: bool) -> float:
    """For a useful habit, the share of "helps". For a useless one, the share of any call at all."""
    calls = ("helps",) if useful else ("helps", "hurts")
    return float(np.mean([run(person, timing, seed, useful)[0].finding in calls for seed in seeds]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--people", type=int, default=2000, help="for each figure")
    parser.add_argument("--first-seed", type=int, default=0)
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.people)
    for title, people in (("Useless habit: wrong calls", USELESS), ("Promised effect: found", USEFUL)):
        print(title, *(timing.name for timing in TIMINGS), sep=" | ")
        for name, person in people.items():
            shares = (share_found(person, timing, seeds, people is USEFUL) for timing in TIMINGS)
            print(name, *(f"{share:.1%}" for share in shares), sep=" | ", flush=True)
    plans = [[run(Person(), timing, seed, useful=False)[1] for seed in seeds[:200]] for timing in TIMINGS]
    medians = (np.median([(plan.days, plan.detectable) for plan in column], axis=0) for column in plans)
    print("Median plan", *(f"{days:.0f} days, {effect:.2f} points" for days, effect in medians), sep=" | ")


if __name__ == "__main__":
    main()

"""How often a planted surprise from the last two weeks is among the day's three cards.

    python -m benchmarks.replay --days 30 365 1825

Each simulated life is stored as a real journal. One of its last 14 days is moved to the end of the scale that is
furthest from the week around it, and the cards are dealt as the app deals them. A painful surprise that was held back
because recent days were low counts as a miss.
"""

import argparse
import datetime as dt
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from journal.model.episode import BEST, WORST, Action, Episode
from journal.model.journal import Journal
from journal.services.replay import hand
from journal.services.replay.dealing import deal
from journal.simulation.lives import WORLDS, World, live
from journal.store import episodes
from journal.store.database import writing

RECENT_DAYS = 14


@dataclass(frozen=True)
class Trial:
    good: bool
    found: bool
    held_back: bool


def planted_life(world: World, length: int, seed: int) -> tuple[list[Episode], Episode, dt.date]:
    """A life's episodes, the one that is a surprise, and the day after the life's last."""
    days, _ = live(world, length, seed)
    reward = days.pop("reward") - 3
    life = [
        Episode(day.date(), float(reward[day]), actions=tuple(map(Action, days.columns[done == 1])))
        for day, done in zip(days.index, days.to_numpy(), strict=True)
    ]
    today = life[-1].day + dt.timedelta(1)
    recent = [place for place, episode in enumerate(life) if (today - episode.day).days <= RECENT_DAYS]
    place = np.random.default_rng(seed).choice(recent)
    around = [episode.reward for episode in life if 0 < abs((episode.day - life[place].day).days) <= 3]
    life[place] = replace(life[place], reward=BEST if np.mean(around) <= 0 else WORST)
    return life, life[place], today


def trials(length: int, seeds: range) -> Iterator[Trial]:
    for number, world in enumerate(WORLDS.values()):
        for seed in seeds:
            life, surprise, today = planted_life(world, length, 1000 * seed + number)
            with tempfile.TemporaryDirectory() as home:
                journal = Journal(Path(home))
                with writing(journal) as db:
                    episodes.put(db, life)
                found = surprise.id in [card.episode.id for card in deal(journal, today)]
                good = surprise.reward == BEST
                yield Trial(good, found, not good and hand.is_holding_back(journal, today))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--days", type=int, nargs="+", default=[30, 365, 1825])
    parser.add_argument("--lives", type=int, default=30, help="lives per world")
    parser.add_argument("--first-seed", type=int, default=0, help="develop on other seeds than the published ones")
    arguments = parser.parse_args()
    print("days  lives  found  good ones  bad ones  held back")
    for length in arguments.days:
        done = list(trials(length, range(arguments.first_seed, arguments.first_seed + arguments.lives)))
        found, good, held = np.array([(trial.found, trial.good, trial.held_back) for trial in done]).T
        shares = f"{found.mean():5.1%}  {found[good].mean():9.1%}  {found[~good].mean():8.1%}  {held.mean():9.1%}"
        print(f"{length:4}  {len(done):5}  {shares}", flush=True)


if __name__ == "__main__":
    main()

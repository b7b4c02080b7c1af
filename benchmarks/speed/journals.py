"""Simulated journals of three sizes, and the largest again as a jrnl file."""

import datetime as dt
import random
from dataclasses import replace
from itertools import product

from journal.model.episode import Action, Episode, Rating
from journal.model.habit import Habit
from journal.model.journal import Journal
from journal.simulation.lives import WORLDS, live
from journal.store import episodes, habits
from journal.store.database import writing

SIZES = {"month": (30, 90), "ten years": (3650, 11_000), "ten times": (36_500, 110_000)}  # days, episodes
WORLD = replace(WORLDS["crowded"], habits=50, missing=0)
WORDS = ["".join(parts) for parts in product("bdfgklmnprst", "aeiou", "lmnrs", ("", "a", "en", "ing", "ow"))]
RARE_WORD = "heron"  # in one note out of a hundred


def simulate(days, count, seed):
    """Episodes with sixty-word notes. Each day's habits are shared out among its episodes."""
    chance = random.Random(seed)
    table, _ = live(WORLD, days, seed)
    rewards, done = table.pop("reward").to_numpy() - 3, table.to_numpy(bool)
    first = dt.date.today() - dt.timedelta(days)
    for row in range(days):
        names = list(table.columns[done[row]])
        chance.shuffle(names)
        parts = (row + 1) * count // days - row * count // days
        for part in range(parts):
            words = chance.choices(WORDS, k=60)
            words[30] = RARE_WORD if chance.random() < 0.01 else words[30]
            yield Episode(
                first + dt.timedelta(row),
                min(2.0, max(-2.0, float(rewards[row]) + chance.choice((-1, 0, 0, 0, 1)))),
                " ".join(words[:8]) + ". " + " ".join(words[8:]),
                tuple(map(Action, names[part::parts])),
                state=chance.choice((None, None, -1, 0, 1)),
                time=dt.time(8 + 4 * part),
                people=(Rating(f"Person {chance.randrange(6)}", chance.randint(-1, 2)),) * (chance.random() < 0.2),
            )


def build(folder, size, seed):
    journal = Journal(folder / size.replace(" ", "-"))
    with writing(journal) as db:
        for number in range(WORLD.habits):
            habits.put(db, Habit(f"habit {number:02}", f"Group {number % 5}"))
        episodes.put(db, list(simulate(*SIZES[size], seed)))
    return journal.home


def build_jrnl(folder, seed):
    """The notes of the largest journal as untagged jrnl text. Returns the configuration file."""
    text, config = folder / "jrnl.txt", folder / "jrnl.yaml"
    with text.open("w") as file:
        for episode in simulate(*SIZES["ten times"], seed):
            file.write(f"[{episode.day} {episode.time:%H:%M}] {episode.note}\n\n")
    config.write_text(f"journals:\n  default: {text}\ntimeformat: '%Y-%m-%d %H:%M'\nencrypt: false\n")
    return config

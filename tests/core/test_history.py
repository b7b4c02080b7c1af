"""After a save only the end of the journal is read again. That must give what reading all of it gives."""

import datetime as dt
import random
from dataclasses import asdict

import pytest
from numpy.testing import assert_equal

from journal.model.episode import Action, Episode, Rating, Selection
from journal.model.habit import Habit
from journal.services import cache, episodes, habits, history
from journal.store import history as stored
from journal.store.database import reading, writing

NAMES = ("Walk", "Tea", "Read")


def add(journal, chance):
    episode = Episode(
        dt.date(2024, 1, chance.randint(1, 9)),
        chance.choice((None, -1, 2)),
        "Words",
        tuple(Action(name, chance.choice((None, 2))) for name in chance.sample(NAMES, chance.randint(0, 3))),
        time=chance.choice((None, dt.time(chance.randrange(24)))),
        people=(Rating(f"Person {chance.randrange(9)}", 1),),
    )
    return episodes.save(journal, episode)


def assert_as_if_read_afresh(journal):
    loaded = history.load(journal)
    cache.forget_all()
    assert_equal(asdict(loaded), asdict(history.load(journal)))


@pytest.mark.parametrize("seed", range(3))
def test_any_run_of_changes_loads_as_if_read_afresh(journal, seed):
    chance = random.Random(seed)
    changes = (
        *[lambda _: add(journal, chance)] * 6,
        lambda one: episodes.change(journal, one.id, reward=0, actions=()),
        lambda one: episodes.move_to_bin(journal, one.id),
        lambda _: episodes.empty_bin(journal),
    )
    for _ in range(40):
        for change in chance.choices(changes, k=chance.randint(1, 2)):
            change(chance.choice(episodes.find(journal, Selection(binned=None)) or [add(journal, chance)]))
        assert_as_if_read_afresh(journal)


def test_a_save_reads_only_the_days_from_its_own_onward(journal, monkeypatch):
    for day in range(1, 6):
        episodes.save(journal, Episode(dt.date(2024, 1, day), 1))
    history.load(journal)
    read, rows = stored.episodes, []
    monkeypatch.setattr(stored, "episodes", lambda *arguments: rows.extend(read(*arguments)) or rows)
    episodes.save(journal, Episode(dt.date(2024, 1, 4), 2))
    assert list(history.load(journal).reward) == [1, 1, 1, 1, 2, 1]
    assert len(rows) == 3


def test_an_older_copy_of_the_journal_that_has_grown_differently_is_read_afresh(journal):
    chance = random.Random(0)
    habits.add(journal, [Habit(name) for name in NAMES])
    add(journal, chance)
    with reading(journal) as db:
        backed_up = stored.stamp(db)
    lost = add(journal, chance)
    history.load(journal)
    with writing(journal) as db:
        db.execute("DELETE FROM episodes WHERE id = ?", [lost.id])
        db.execute("UPDATE history_stamp SET stamp = ?", [backed_up])
    for _ in range(2):
        episodes.save(journal, Episode(dt.date(2024, 2, 1), 1))
    assert lost.id not in history.load(journal).ids
    assert_as_if_read_afresh(journal)

import datetime as dt
import sqlite3
from contextlib import closing

import pytest

from journal.errors import InvalidInputError
from journal.model.episode import Episode, Selection
from journal.services import episodes
from journal.store import database, files, locks
from journal.store.database import reading, writing

DAY = dt.date(2024, 1, 1)


@pytest.fixture(autouse=True)
def serving(journal, monkeypatch):
    episodes.save(journal, Episode(DAY, 1))
    monkeypatch.setattr(database, "linger_seconds", 1)
    yield
    with locks.replacing(journal):  # waits for whatever still lingers
        assert not files.log_size(journal.path)


def test_a_connection_is_used_again_but_never_by_two_at_once(journal):
    with reading(journal) as first:
        pass
    with reading(journal) as again, reading(journal) as other:
        assert again is first
        assert other is not first


def test_a_lingering_connection_sees_what_another_program_wrote(journal):
    assert episodes.find(journal, Selection())[0].reward == 1
    with closing(sqlite3.connect(journal.path)) as other, other:
        other.execute("UPDATE episodes SET reward = 2")
    assert episodes.find(journal, Selection())[0].reward == 2
    episodes.save(journal, Episode(DAY, 0))
    assert episodes.count(journal, Selection()) == 2


def test_a_failed_write_leaves_nothing_for_the_next_to_commit(journal):
    def fail():
        with writing(journal) as db:
            db.execute("DELETE FROM episodes")
            raise InvalidInputError("Refused.")

    with pytest.raises(InvalidInputError):
        fail()
    episodes.save(journal, Episode(DAY, 0))
    assert episodes.count(journal, Selection()) == 2

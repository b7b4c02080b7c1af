"""A journal's diary without its fit, and a way to tell when a diary has changed."""

import hashlib

from journal.learning.diary import Diary
from journal.model.journal import Journal
from journal.services import history as histories
from journal.services.cache import remembered
from journal.services.learning import diary_of


def load(journal: Journal) -> Diary:
    history = histories.load(journal)
    return remembered(journal, "diary", history, lambda: diary_of(history))


def digest(diary: Diary) -> bytes:
    """The same for diaries from which the same would be learned."""
    hashed = hashlib.blake2b(repr(diary.habits).encode())
    for array in (diary.days, *vars(diary.episodes).values()):
        hashed.update(array.tobytes())
    return hashed.digest()

"""The learner, run on a journal and kept up to date."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace

import numpy as np

from journal.config import give_back_memory
from journal.learning.diary import Diary
from journal.learning.fit import Fit, fit
from journal.model.arrays import Floats
from journal.model.history import History
from journal.model.journal import Journal
from journal.model.settings import Settings
from journal.services import history as histories
from journal.services import settings as saved_settings
from journal.services.cache import last, remembered


@dataclass(frozen=True, eq=False)
class Learned:
    """What a journal holds, and what the learner makes of it. Episodes have the same positions throughout."""

    history: History
    settings: Settings
    diary: Diary
    fit: Fit


_stand_in: ContextVar[Learned | None] = ContextVar("stand_in", default=None)


def learn(journal: Journal) -> Learned:
    """The fit at the saved learning rate, refitted only if its inputs changed. It is current, outside `making_do`."""
    if stand_in := _stand_in.get():
        return stand_in
    history, settings = histories.load(journal), saved_settings.load(journal)
    diary = _diary(journal, history)
    version = remembered(journal, "digest", diary, lambda: digest(diary)), settings.learning_rate
    fitted = remembered(journal, "fit", version, lambda: _refit(diary, settings.learning_rate))
    learned = Learned(history, settings, fitted.diary, fitted)
    return remembered(journal, "learned", (history, settings, fitted), lambda: learned)


def _refit(diary: Diary, learning_rate: float | None) -> Fit:
    give_back_memory()
    return fit(diary, learning_rate)


def at_hand(journal: Journal) -> Learned | None:
    """What was last learned, unless more than episodes has changed since. It never waits, and may be out of date."""
    earlier: Learned | None = last(journal, "learned")
    if earlier is None or not histories.has_same_terms(journal, earlier.history):
        return None
    settings = saved_settings.load(journal)
    return replace(earlier, settings=settings) if settings.learning_rate == earlier.settings.learning_rate else None


@contextmanager
def making_do(earlier: Learned) -> Iterator[None]:
    """Have `learn` answer with something outdated, in this thread. The caller must say that it is."""
    token = _stand_in.set(earlier)
    try:
        yield
    finally:
        _stand_in.reset(token)


def load_diary(journal: Journal) -> Diary:
    """The current diary, without fitting it."""
    return _diary(journal, histories.load(journal))


def _diary(journal: Journal, history: History) -> Diary:
    return remembered(journal, "diary", history, lambda: diary_of(history))


def diary_of(history: History, reward: Floats | None = None) -> Diary:
    """The learner's view of a history, perhaps with other rewards. Outcomes are left out: they are not causes."""
    cause = np.array([habit.kind != "outcome" for habit in history.habits], bool)
    kept = cause[history.actions.target]
    return Diary.from_episodes(
        day=history.day,
        reward=history.reward if reward is None else reward,
        state=history.state,
        action_episode=history.actions.episode[kept],
        action_habit=(np.cumsum(cause) - 1)[history.actions.target[kept]],
        action_amount=history.actions.value[kept],
        habits=tuple(habit.name for habit in history.habits if habit.kind != "outcome"),
    )


def digest(diary: Diary) -> bytes:
    """Stays the same through changes that teach nothing, such as a star or a reworded note."""
    hashed = hashlib.blake2b(repr(diary.habits).encode())
    for array in (diary.days, *vars(diary.episodes).values()):
        hashed.update(array.tobytes())
    return hashed.digest()

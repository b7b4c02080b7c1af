"""The learner, run on a journal and kept up to date."""

import hashlib
from dataclasses import dataclass

import numpy as np

from journal.learning.diary import Diary
from journal.learning.fit import Fit, fit
from journal.model.history import Floats, History
from journal.model.journal import Journal
from journal.model.settings import Settings
from journal.services import history as histories
from journal.services import settings as saved_settings
from journal.services.cache import remembered


@dataclass(frozen=True, eq=False)
class Learned:
    """What a journal holds, and what the learner makes of it. Episodes have the same positions throughout."""

    history: History
    settings: Settings
    diary: Diary
    fit: Fit


def learn(journal: Journal) -> Learned:
    """The current fit at the saved learning rate. It is never stale, and is refitted only if its inputs changed."""
    history, settings = histories.load(journal), saved_settings.load(journal)
    diary = _diary(journal, history)
    version = remembered(journal, "digest", diary, lambda: digest(diary)), settings.learning_rate
    fitted = remembered(journal, "fit", version, lambda: fit(diary, settings.learning_rate))
    return Learned(history, settings, fitted.diary, fitted)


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

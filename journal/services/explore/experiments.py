"""Experiments once they are drawn: which is running, stopping it, and results.

A result is worked out afresh from the episodes. The learner reads those same episodes like any others and is told
nothing of the result, so an experiment's days inform a habit's value exactly once.
"""

import datetime as dt
from dataclasses import replace

import numpy as np

from journal.learning.explore.trial import Result, analyse
from journal.model.arrays import Flags
from journal.model.explore import Experiment
from journal.model.history import History
from journal.model.journal import Journal
from journal.services import history as histories
from journal.services.explore.limits import may_experiment
from journal.store import habits, records
from journal.store.database import reading, writing


def everything(journal: Journal) -> list[Experiment]:
    """Every experiment, the latest first."""
    with reading(journal) as db:
        return sorted(records.find(db, Experiment), key=lambda experiment: experiment.day)[::-1]


def is_on(experiment: Experiment, today: dt.date) -> bool:
    """Whether it is running or about to."""
    return experiment.stopped is None and today < experiment.end


def current(journal: Journal, today: dt.date) -> Experiment | None:
    return next((experiment for experiment in everything(journal) if is_on(experiment, today)), None)


def is_allowed(journal: Journal, name: str) -> bool:
    """Whether a habit may be assigned days. A running experiment falls silent if that changes."""
    with reading(journal) as db:
        habit = habits.named(db, name)
    return habit is not None and may_experiment(habit)


def stop(journal: Journal, experiment_id: str, today: dt.date) -> None:
    """End an experiment early. The days before today still count."""
    with writing(journal) as db:
        for experiment in records.find(db, Experiment, id=experiment_id):
            if is_on(experiment, today):
                records.put(db, replace(experiment, stopped=max(today, experiment.day)))


def result(journal: Journal, experiment: Experiment, today: dt.date) -> Result:
    history, days = histories.load(journal), len(experiment.schedule)
    row = history.day - experiment.day.toordinal()
    inside = (row >= 0) & (row < days)
    rated = inside & ~np.isnan(history.reward)
    ratings = np.bincount(row[rated], minlength=days)
    reward = np.bincount(row[rated], history.reward[rated], days) / np.where(ratings > 0, ratings, np.nan)
    logged, done = (
        np.bincount(row[inside & which], minlength=days) > 0 for which in (True, _with(history, experiment.habit))
    )
    return analyse(experiment, today, reward, logged, done)


def _with(history: History, name: str) -> Flags:
    """The episodes in which a habit was done."""
    episodes, done = history.done
    named = np.array([habit.name == name for habit in history.habits], bool)
    return np.bincount(episodes[named[done]], minlength=len(history.ids)) > 0

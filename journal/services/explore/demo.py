"""Exploring in the demo: a finished experiment, a running one and an accepted suggestion."""

import datetime as dt
from dataclasses import replace

import numpy as np

from journal.learning.explore import design
from journal.model.episode import BEST, Action, Episode, Selection
from journal.model.explore import Choice, Experiment
from journal.model.journal import Journal
from journal.services import history
from journal.services.learning import diary_of
from journal.store import episodes, records
from journal.store.columns import Connection
from journal.store.database import writing

_SEED = 2
_KEPT = 0.95


def seed_demo(journal: Journal, today: dt.date) -> None:
    """The simulated days are changed to follow each schedule, as they would have if it had been drawn beforehand."""
    plan = design.plans(diary_of(history.load(journal)).reward[:-100], design.SAME_DAY)[3]  # twelve weeks
    with writing(journal) as db:
        _run(db, "Morning daylight", plan, today - dt.timedelta(100), helps=True)
        _run(db, "Reading", plan, today - dt.timedelta(10), helps=False)
        records.put(db, Choice(today - dt.timedelta(1), "accepted", "new", idea="call-to-an-old-friend"))


def _run(db: Connection, habit: str, plan: design.Plan, first: dt.date, *, helps: bool) -> None:
    """Have a habit done as assigned, bar a few slips."""
    rng = np.random.default_rng(_SEED)
    experiment = Experiment(habit, first, plan.draw(_SEED), 1, 0, plan.noise, plan.detectable)
    followed = []
    for episode in list(episodes.select(db, Selection(first=first, last=experiment.end - dt.timedelta(1)))):
        done = experiment.assigned(episode.day) and rng.random() < _KEPT
        actions = (*(action for action in episode.actions if action.name != habit), *([Action(habit)] if done else []))
        followed.append(replace(_lifted(episode) if done and helps else episode, actions=actions))
    episodes.put(db, followed)
    records.put(db, experiment)


def _lifted(episode: Episode) -> Episode:
    """The episode, better by a face."""
    goals = tuple(replace(goal, reward=min((goal.reward or 0) + 1, BEST)) for goal in episode.goals)
    return replace(episode, reward=min((episode.reward or 0) + 1, BEST), goals=goals)

"""Loading the journal as arrays."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from journal.model.arrays import Ints
from journal.model.goal import Goal
from journal.model.history import History, Links
from journal.model.journal import Journal
from journal.services.cache import remembered
from journal.store import habits, history, records
from journal.store.columns import Connection
from journal.store.database import reading


def load(journal: Journal) -> History:
    """The current history. The same object comes back until something in it changes."""
    with reading(journal) as db:
        version = history.stamp(db), records.settings(db).felt_weight
        return remembered(journal, "history", version, lambda: _read(db, *version))


def is_current(journal: Journal, earlier: History) -> bool:
    with reading(journal) as db:
        return history.stamp(db) == earlier.stamp


def has_same_terms(journal: Journal, earlier: History) -> bool:
    """Whether an earlier history's habits, goals and weights still stand, whatever has happened to its episodes."""
    with reading(journal) as db:
        return (
            records.settings(db).felt_weight == earlier.felt_weight
            and tuple(records.find(db, Goal)) == earlier.goals
            and tuple(habits.everything(db)) == earlier.habits
        )


def _read(db: Connection, stamp: int, felt_weight: float) -> History:
    rows = history.episodes(db)
    number, day, reward, hindsight, state, muted = np.array([row[1:] for row in rows], float).reshape(-1, 6).T
    numbers = number.astype(np.int64)
    goals = tuple(records.find(db, Goal))
    company = history.company(db)
    people = tuple(sorted({name for _, name, _ in company}))
    habit_numbers = np.array(history.habit_numbers(db), np.int64)
    actions = _links(numbers, history.actions(db))
    return History(
        stamp=stamp,
        ids=tuple(row[0] for row in rows),
        day=day.astype(np.int64),
        first_reward=reward,
        hindsight=hindsight,
        state=state,
        muted=muted.astype(bool),
        habits=tuple(habits.everything(db)),
        actions=Links(actions.episode, _positions(habit_numbers, actions.target), actions.value),
        people=people,
        company=_links(numbers, _by_position(company, people)),
        goals=goals,
        goal_ratings=_links(numbers, _by_position(history.goal_ratings(db), [g.name for g in goals])),
        felt_weight=felt_weight,
    )


def _by_position(rows: Sequence[tuple[int, str, Any]], names: Sequence[str]) -> list[tuple[int, int, Any]]:
    position = {name: place for place, name in enumerate(names)}
    return [(episode, position[name], value) for episode, name, value in rows]


def _positions(numbers: Ints, wanted: Ints) -> Ints:
    """Where each wanted row number stands among `numbers`, or -1."""
    table = np.full(max(numbers.max(initial=0), wanted.max(initial=0)) + 1, -1, np.int64)
    table[numbers] = np.arange(len(numbers))
    return table[wanted]


def _links(episode_numbers: Ints, rows: Iterable[tuple[int, int, Any]]) -> Links:
    number, target, value = np.fromiter(rows, np.dtype((float, 3))).T
    episode = _positions(episode_numbers, number.astype(np.int64))
    kept = episode >= 0  # the others are in the bin
    return Links(episode[kept], target[kept].astype(np.int64), value[kept])

"""Loading the journal as arrays."""

import datetime as dt
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from journal.model.arrays import Floats, Ints
from journal.model.goal import Goal
from journal.model.history import History, Links
from journal.model.journal import Journal
from journal.services.cache import last, remembered
from journal.store import habits, history, records
from journal.store.columns import Connection
from journal.store.database import reading


class _Rows(NamedTuple):
    """The two long tables as they were read, kept so that after a save only their ends need reading."""

    mark: history.Mark = history.Mark()
    ids: tuple[str, ...] = ()
    episodes: Floats = np.empty((0, 6))
    actions: Floats = np.empty((0, 3))


def load(journal: Journal) -> History:
    """The current history. The same object comes back until something in it changes."""
    with reading(journal) as db:
        version = history.stamp(db), records.settings(db).felt_weight
        return remembered(journal, "history", version, lambda: _read(db, _rows(journal, db), version[1]))


def is_current(journal: Journal, earlier: History) -> bool:
    with reading(journal) as db:
        return history.stamp(db) == earlier.stamp


def agree_before(earlier: History, later: History, day: int) -> bool:
    """Whether all that has happened between two histories is the adding of episodes for a day or later ones."""
    past = [one.ids[: np.searchsorted(one.day, day)] for one in (earlier, later)]
    return not history.is_rewritten(earlier.stamp, later.stamp) and past[0] == past[1]


def has_same_terms(journal: Journal, earlier: History) -> bool:
    """Whether an earlier history's habits, goals and weights still stand, whatever has happened to its episodes."""
    with reading(journal) as db:
        return (
            records.settings(db).felt_weight == earlier.felt_weight
            and tuple(records.find(db, Goal)) == earlier.goals
            and tuple(habits.everything(db)) == earlier.habits
        )


def _rows(journal: Journal, db: Connection) -> _Rows:
    mark, known = history.mark(db), last(journal, "rows") or _Rows()
    return remembered(journal, "rows", mark, lambda: _extend(db, known, mark))


def _extend(db: Connection, known: _Rows, mark: history.Mark) -> _Rows:
    if (first_day := history.first_day_added(db, known.mark)) is None:
        known, first_day = _Rows(), dt.date.min.toordinal()
    kept, rows = int(np.searchsorted(known.episodes[:, 1], first_day)), history.episodes(db, first_day)
    return _Rows(
        mark,
        known.ids[:kept] + tuple(row[0] for row in rows),
        np.concatenate([known.episodes[:kept], _table((row[1:] for row in rows), 6)]),
        np.concatenate([known.actions, _table(history.actions(db, known.mark), 3)]),
    )


def _table(rows: Iterable[tuple[Any, ...]], width: int) -> Floats:
    return np.fromiter(rows, np.dtype((float, width)))


def _read(db: Connection, rows: _Rows, felt_weight: float) -> History:
    number, day, reward, hindsight, state, muted = rows.episodes.T
    numbers = number.astype(np.int64)
    goals = tuple(records.find(db, Goal))
    company = history.company(db)
    people = tuple(sorted({name for _, name, _ in company}))
    habit_numbers = np.array(history.habit_numbers(db), np.int64)
    actions = _links(numbers, rows.actions)
    return History(
        stamp=rows.mark.stamp,
        ids=rows.ids,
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


def _by_position(rows: Sequence[tuple[int, str, Any]], names: Sequence[str]) -> Floats:
    position = {name: place for place, name in enumerate(names)}
    return _table(((episode, position[name], value) for episode, name, value in rows), 3)


def _positions(numbers: Ints, wanted: Ints) -> Ints:
    """Where each wanted row number stands among `numbers`, or -1."""
    table = np.full(max(numbers.max(initial=0), wanted.max(initial=0)) + 1, -1, np.int64)
    table[numbers] = np.arange(len(numbers))
    return table[wanted]


def _links(episode_numbers: Ints, rows: Floats) -> Links:
    number, target, value = rows.T
    episode = _positions(episode_numbers, number.astype(np.int64))
    kept = episode >= 0  # the others are in the bin
    return Links(episode[kept], target[kept].astype(np.int64), value[kept])

"""The whole history as plain rows, without the notes: what the learner needs, read quickly."""

from collections.abc import Iterator
from typing import Any

from journal.store.columns import Connection
from journal.store.episodes import IN_ORDER

_ORDINAL = "julianday(day) - 1721424.5"  # equals date.toordinal()


def stamp(db: Connection) -> int:
    """A number that changes whenever an episode, a habit or a goal does."""
    return int(db.execute("SELECT stamp FROM history_stamp").fetchone()[0])


def episodes(db: Connection) -> list[tuple[Any, ...]]:
    """Id, row number, day, first reward, hindsight, state and muted, in order of time and without the bin."""
    return db.execute(
        f"""SELECT id, number, {_ORDINAL}, reward, hindsight, state, +muted FROM episodes
        WHERE binned_at IS NULL ORDER BY {IN_ORDER.format("ASC")}"""
    ).fetchall()


def habit_numbers(db: Connection) -> list[int]:
    """Row numbers in the order of `habits.everything`."""
    return [number for (number,) in db.execute("SELECT number FROM habits ORDER BY key")]


def actions(db: Connection) -> Iterator[tuple[int, int, float | None]]:
    """Episode number, habit number and amount. There are many, so they stream."""
    return db.execute("SELECT episode, habit, amount FROM actions")


def goal_ratings(db: Connection) -> list[tuple[int, str, float]]:
    """Episode number, goal and reward."""
    return db.execute("SELECT episode, name, reward FROM goal_ratings WHERE reward IS NOT NULL").fetchall()


def company(db: Connection) -> list[tuple[int, str, float | None]]:
    """Episode number, person and their reward."""
    return db.execute("SELECT episode, name, reward FROM company").fetchall()

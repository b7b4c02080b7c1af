"""The whole history as plain rows, without the notes: what the learner needs, read quickly."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from journal.store.columns import Connection
from journal.store.episodes import IN_ORDER

KEPT_BY_ADDING = 2**32 - 1  # the half of the stamp that a new episode leaves as it is
_JULIAN = 1721424.5  # what SQLite's day numbers are ahead of date.toordinal()


class Mark(NamedTuple):
    """How far the history had got when it was read."""

    stamp: int = 0
    number: int = 0  # of the episode that was added last
    id: str = ""


def stamp(db: Connection) -> int:
    """A number that changes whenever an episode, a habit or a goal does."""
    return int(db.execute("SELECT stamp FROM history_stamp").fetchone()[0])


def is_rewritten(earlier: int, later: int) -> bool:
    """Whether, between two stamps, anything has happened besides the adding of episodes."""
    return bool((earlier ^ later) & KEPT_BY_ADDING)


def mark(db: Connection) -> Mark:
    return Mark(stamp(db), *db.execute("SELECT number, id FROM episodes ORDER BY number DESC LIMIT 1").fetchone() or ())


def first_day_added(db: Connection, since: Mark) -> int | None:
    """If adding episodes is all that has happened since a mark, the ordinal of the earliest one's day."""
    # A restored backup can share the stamp's kept half, and yet lack episodes that were there.
    is_there = db.execute("SELECT 1 FROM episodes WHERE number = ? AND id = ?", [since.number, since.id]).fetchone()
    if not is_there or is_rewritten(since.stamp, stamp(db)):
        return None
    query = f"SELECT min(julianday(day)) - {_JULIAN} FROM episodes WHERE number > ?"
    (day,) = db.execute(query, [since.number]).fetchone()
    return day and int(day)


def episodes(db: Connection, first_day: int) -> list[tuple[Any, ...]]:
    """Id, row number, day, first reward, hindsight, state and muted, in order of time and without the bin."""
    return db.execute(
        f"""SELECT id, number, julianday(day) - {_JULIAN}, reward, hindsight, state, +muted FROM episodes
        WHERE binned_at IS NULL AND day >= date(? + {_JULIAN}) ORDER BY {IN_ORDER.format("ASC")}""",
        [first_day],
    ).fetchall()


def habit_numbers(db: Connection) -> list[int]:
    """Row numbers in the order of `habits.everything`."""
    return [number for (number,) in db.execute("SELECT number FROM habits ORDER BY key")]


def actions(db: Connection, since: Mark) -> Iterator[tuple[int, int, float | None]]:
    """Episode number, habit number and amount. There are many, so they stream."""
    return db.execute("SELECT episode, habit, amount FROM actions WHERE episode > ?", [since.number])


def goal_ratings(db: Connection) -> list[tuple[int, str, float]]:
    """Episode number, goal and reward."""
    return db.execute("SELECT episode, name, reward FROM goal_ratings WHERE reward IS NOT NULL").fetchall()


def company(db: Connection) -> list[tuple[int, str, float | None]]:
    """Episode number, person and their reward."""
    return db.execute("SELECT episode, name, reward FROM company").fetchall()

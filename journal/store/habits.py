"""Habits: their names, and what happens to history when they are renamed or merged."""

import datetime as dt
from collections.abc import Iterable

from journal.model.habit import Habit
from journal.model.text import name_key, tidy_name
from journal.store.columns import Connection, quoted, slots
from journal.store.records import as_row, field_names, upsert

_COLUMNS = field_names(Habit)


def everything(db: Connection) -> list[Habit]:
    """All habits, archived ones too, by name."""
    return [Habit(*row) for row in db.execute(f"SELECT {quoted(_COLUMNS)} FROM habits ORDER BY key")]


def named(db: Connection, name: str) -> Habit | None:
    row = db.execute(f"SELECT {quoted(_COLUMNS)} FROM habits WHERE key = ?", [name_key(name)]).fetchone()
    return Habit(*row) if row else None


def put(db: Connection, habit: Habit) -> None:
    """Store a habit, in place of any with its name."""
    upsert(db, "habits", {"key": name_key(habit.name), **as_row(habit)}, "key")


def numbers(db: Connection, names: Iterable[str]) -> dict[str, int]:
    """The row number for each name. A name that is new becomes a habit."""
    found = {}
    for name in dict.fromkeys(names):
        if named(db, name) is None:
            put(db, Habit(tidy_name(name)))
        (found[name],) = db.execute("SELECT number FROM habits WHERE key = ?", [name_key(name)]).fetchone()
    return found


def replace(db: Connection, name: str, habit: Habit) -> None:
    """Change everything about the habit called `name`, its name included."""
    row = {"key": name_key(habit.name), **as_row(habit)}
    db.execute(f"UPDATE habits SET ({quoted(row)}) = ({slots(row)}) WHERE key = ?", [*row.values(), name_key(name)])


def merge(db: Connection, source: str, target: str) -> None:
    """Move all history of `source` to `target`, and drop `source`. Amounts in one episode add up."""
    number = numbers(db, (source, target))
    # An edit that was opened before the merge would bring the old name back.
    db.execute(
        "UPDATE episodes SET revision = revision + 1 WHERE number IN (SELECT episode FROM actions WHERE habit = ?)",
        [number[source]],
    )
    db.execute(
        """INSERT INTO actions SELECT episode, ?, position, amount FROM actions WHERE habit = ?
        ON CONFLICT DO UPDATE SET amount = coalesce(amount + excluded.amount, amount, excluded.amount)""",
        [number[target], number[source]],
    )
    db.execute("DELETE FROM actions WHERE habit = ?", [number[source]])
    references = db.execute(
        """SELECT owner.name, link."from" FROM sqlite_schema owner, pragma_foreign_key_list(owner.name) link
        WHERE owner.type = 'table' AND link."table" = 'habits' AND link."to" = 'name'"""
    ).fetchall()
    for table, column in references:
        db.execute(f'UPDATE "{table}" SET "{column}" = ? WHERE "{column}" = ?', [target, source])
    db.execute("DELETE FROM habits WHERE number = ?", [number[source]])


def used_once(db: Connection, name: str) -> bool:
    query = "SELECT 1 FROM actions WHERE habit = (SELECT number FROM habits WHERE key = ?) LIMIT 2"
    return len(db.execute(query, [name_key(name)]).fetchall()) == 1


def days_done(db: Connection, first: dt.date, last: dt.date) -> list[tuple[str, dt.date]]:
    """Each habit with each day on which it was done, from `first` to `last`."""
    return db.execute(
        """SELECT DISTINCT name, day FROM episodes
        CROSS JOIN actions ON episode = episodes.number CROSS JOIN habits ON habits.number = habit
        WHERE day BETWEEN ? AND ? AND binned_at IS NULL""",
        [first, last],
    ).fetchall()

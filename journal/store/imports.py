"""Where imported episodes came from, and what each import did."""

from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import Any, NamedTuple

from journal.model.episode import Selection
from journal.model.records import RECORDS
from journal.model.text import name_key
from journal.model.transfer import Mood, Origin, PastImport
from journal.store.columns import Connection, driver, quoted, slots
from journal.store.records import as_row, field_names, find, upsert
from journal.store.selection import condition

_ORIGIN = field_names(Origin)


class Step(NamedTuple):
    """One thing that an import did."""

    kind: str
    detail: str = ""
    episode: str | None = None
    habit: str | None = None


def origins(db: Connection) -> Iterator[Origin]:
    return (Origin(*row) for row in db.execute(f"SELECT {quoted(_ORIGIN)} FROM origins ORDER BY rowid"))


def live_origin_ids(db: Connection) -> set[str]:
    """Of the origins that still have their episode."""
    return {found for (found,) in db.execute("SELECT id FROM origins WHERE episode NOT NULL")}


def put_origins(db: Connection, found: Iterable[Origin], import_id: str) -> None:
    """Store origins, each in place of any with its id. One that is stored already stays with its first import."""
    db.executemany(
        f"""INSERT INTO origins (import, {quoted(_ORIGIN)}) VALUES (?, {slots(_ORIGIN)}) ON CONFLICT (id)
        DO UPDATE SET ({quoted(_ORIGIN)}) = ({", ".join(f"excluded.{name}" for name in _ORIGIN)})""",
        ((import_id, *row) for row in map(attrgetter(*_ORIGIN), found)),
    )


def moods(db: Connection) -> list[Mood]:
    return [Mood(*row) for row in db.execute("SELECT name, reward FROM import_moods ORDER BY key")]


def put_mood(db: Connection, mood: Mood) -> None:
    upsert(db, "import_moods", {"key": name_key(mood.name), **as_row(mood)}, "key")


def drop_mood(db: Connection, name: str) -> None:
    db.execute("DELETE FROM import_moods WHERE key = ?", [name_key(name)])


def history(db: Connection) -> list[PastImport]:
    """Imports, newest first."""
    query = f"SELECT {quoted(field_names(PastImport))} FROM imports ORDER BY rowid DESC"
    return [PastImport(*row) for row in db.execute(query)]


def put(db: Connection, past: PastImport) -> None:
    upsert(db, "imports", as_row(past))


def drop(db: Connection, import_id: str) -> None:
    """Forget an import, with the origins that it made and that no longer have an episode."""
    db.execute("DELETE FROM origins WHERE import = ? AND episode IS NULL", [import_id])
    db.execute("DELETE FROM imports WHERE id = ?", [import_id])


def put_steps(db: Connection, import_id: str, done: Iterable[Step]) -> None:
    db.executemany(
        "INSERT INTO import_steps VALUES (?, ?, ?, (SELECT number FROM habits WHERE key = ?), ?)",
        ((import_id, step.kind, step.episode, step.habit and name_key(step.habit), step.detail) for step in done),
    )


def steps(db: Connection, import_id: str, kind: str) -> list[Step]:
    """An import's steps of one kind, with habits under their present names."""
    query = """SELECT step.kind, detail, episode, name FROM import_steps step LEFT JOIN habits ON number = habit
        WHERE import = ? AND step.kind = ? ORDER BY step.rowid"""
    return [Step(*row) for row in db.execute(query, [import_id, kind])]


def built_on(db: Connection, import_id: str) -> str | None:
    """The file of a later import that changed the same episodes, if there is one."""
    row = db.execute(
        """SELECT file FROM import_steps mine JOIN import_steps later USING (episode) JOIN imports ON id = later.import
        WHERE mine.import = ?1 AND imports.rowid > (SELECT rowid FROM imports WHERE id = ?1)
        ORDER BY imports.rowid DESC LIMIT 1""",
        [import_id],
    ).fetchone()
    return row[0] if row else None


def episode_ids(db: Connection, selection: Selection) -> set[str]:
    clause, values = condition(selection)
    return {found for (found,) in db.execute(f"SELECT id FROM episodes WHERE {clause}", values)}


def photo_sizes(db: Connection, selection: Selection) -> dict[str, int]:
    """The size in bytes of each photo on these episodes, by id."""
    clause, values = condition(selection)
    return dict(
        db.execute(
            f"""SELECT id, length(data) FROM photos WHERE id IN (SELECT photo FROM episode_photos
            WHERE EXISTS (SELECT 1 FROM episodes WHERE number = episode AND {clause})) ORDER BY id""",
            values,
        )
    )


def stored(db: Connection, table: str) -> list[Any]:
    """Every record of the kind that a table holds."""
    return find(db, RECORDS[table])


def add_record(db: Connection, table: str, record: Any) -> bool:
    """Store a record, unless it clashes with one that is here or refers to something that is not."""
    row = as_row(record)
    return _allowed(db, f"INSERT INTO {table} ({quoted(row)}) VALUES ({slots(row)})", *row.values())


def drop_record(db: Connection, table: str, record_id: str) -> bool:
    """Delete a record, unless something still needs it."""
    return _allowed(db, f"DELETE FROM {table} WHERE id = ?", record_id)


def drop_habit(db: Connection, name: str) -> bool:
    """Delete a habit, unless an episode still has it."""
    return _allowed(db, "DELETE FROM habits WHERE key = ?", name_key(name))


def _allowed(db: Connection, statement: str, *values: object) -> bool:
    try:
        db.execute(statement, values)
    except driver.IntegrityError:
        return False
    return True


def links(db: Connection, table: str) -> dict[str, str]:
    """The columns of a table that refer to another table, each with that table."""
    return dict(db.execute('SELECT "from", "table" FROM pragma_foreign_key_list(?)', [table]))

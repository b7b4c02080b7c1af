"""Writing a database afresh: under a temporary name, checked, and only then put in place."""

from collections import deque
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from journal.errors import StorageError
from journal.store import files
from journal.store.columns import Connection
from journal.store.connection import attach, connect, damaged


@contextmanager
def staging(path: Path) -> Iterator[Path]:
    """An empty file in which to build what will become `path`. The caller holds `locks.tending`."""
    staged = files.beside(path, files.PARTIAL)
    files.remove_database(staged)
    staged.touch(0o600)
    try:
        yield staged
    finally:
        files.remove_database(staged)


@contextmanager
def copying(
    source: Path, source_key: bytes | None, staged: Path, key: bytes | None, emptied: Collection[str] = ()
) -> Iterator[Connection]:
    """Copy one state of a database, but for the rows of `emptied`, and then verify the copy.

    Meanwhile the block can add to the copy, and sees that same state of the original as the schema `source`.
    """
    with closing(connect(staged, key)) as db:
        db.execute("PRAGMA journal_mode = OFF")  # an unfinished copy is thrown away, not rolled back
        attach(db, "source", source, source_key)
        db.execute("BEGIN")
        parts = db.execute("SELECT type, name, sql FROM source.sqlite_schema WHERE name NOT GLOB 'sqlite_*'").fetchall()
        for kind in ("table", "index"):
            _create(db, parts, kind)
        counts = {}
        for table in (name for kind, name, _ in parts if kind == "table" and name not in emptied):
            db.execute(f'INSERT INTO main."{table}" SELECT * FROM source."{table}"')
            counts[table] = count(db, table, "source")
        for kind in ("view", "trigger"):
            _create(db, parts, kind)
        db.execute(f"PRAGMA main.user_version = {version(db, 'source')}")
        yield db
        db.execute("COMMIT")
    with closing(connect(staged, key)) as db:
        if not is_sound(db) or any(count(db, table) != rows for table, rows in counts.items()):
            raise damaged(source)


def copy(source: Path, source_key: bytes | None, staged: Path, key: bytes | None) -> None:
    with copying(source, source_key, staged, key):
        pass


def rekey(path: Path, old_key: bytes | None, key: bytes | None) -> None:
    """Put a file that nobody has open under another key."""
    with staging(path) as staged:
        copy(path, old_key, staged, key)
        files.beside(path, "-journal").unlink(missing_ok=True)
        files.publish(staged, path)


def _create(db: Connection, parts: list[tuple[str, str, str]], wanted: str) -> None:
    for kind, _, statement in parts:
        if kind == wanted:
            db.execute(statement)


def count(db: Connection, table: str, schema: str = "main") -> int:
    return int(db.execute(f'SELECT count(*) FROM {schema}."{table}"').fetchone()[0])


def version(db: Connection, schema: str = "main") -> int:
    return int(db.execute(f"PRAGMA {schema}.user_version").fetchone()[0])


def looks_sound(db: Connection) -> bool:
    return bool(db.execute("PRAGMA main.quick_check(1)").fetchone()[0] == "ok")


def is_sound(db: Connection) -> bool:
    if db.execute("PRAGMA main.integrity_check(1)").fetchone()[0] != "ok":
        return False
    # That checks the structure. Garbled text and dates show only when they are read. Photos have their hashes.
    tables = db.execute("SELECT name FROM main.sqlite_schema WHERE type = 'table' AND name != 'photos'").fetchall()
    try:
        for (table,) in tables:
            deque(db.execute(f'SELECT * FROM main."{table}"'), maxlen=0)
    except ValueError:
        return False
    return True


def make_live(staged: Path, key: bytes | None, path: Path) -> None:
    """Ready a copy to take the place of the journal's database. The caller holds `locks.replacing`."""
    # The last connection to close removes the log. One that is left would be replayed into the wrong database.
    if files.beside(path, "-wal").exists():
        raise StorageError(f"Another program has {path} open. Close it and try again.")
    if path.is_symlink():  # replacing the link would leave the file that it names behind, and readable
        raise StorageError(f"{path} is a link. Set JOURNAL_HOME to the folder that holds the file itself.")
    with closing(connect(staged, key)) as db:
        db.execute("PRAGMA journal_mode = WAL")

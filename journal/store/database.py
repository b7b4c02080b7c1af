"""Opening the database, with one transaction for each operation."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from pathlib import Path

from journal.model.journal import Journal
from journal.model.text import fold
from journal.store import copies, files, keyring, lingering, locks, machine, upgrades
from journal.store.columns import Connection, driver
from journal.store.connection import code, connect, damaged, explain, explained
from journal.store.lingering import Opened

# A database up to this size is checked before a program first writes to it. A larger one would keep the save
# waiting, so it is checked as it is backed up.
CHECKED_BYTES = 8 * 2**20

linger_seconds = 0.0  # see lingering.py

_checked: set[Path] = set()


def reading(journal: Journal) -> AbstractContextManager[Connection]:
    """A connection that sees one unchanging state of the journal."""
    return _transaction(journal, write=False)


def writing(journal: Journal) -> AbstractContextManager[Connection]:
    """A connection whose changes are stored together, or not at all."""
    return _transaction(journal, write=True)


@contextmanager
def _transaction(journal: Journal, write: bool) -> Iterator[Connection]:
    opened = lingering.take(journal) or _open(journal, write)
    db = opened.db
    with ExitStack() as on_failure:
        on_failure.push(opened.resources)  # closing rolls back
        try:
            if write:
                refuse_damage(db, journal)
            # IMMEDIATE waits its turn. A reader that starts to write would fail at once if another writer were active.
            db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            yield db
            db.execute("COMMIT")
        except driver.DatabaseError as error:
            _checked.discard(journal.path)
            raise explain(error, journal.path) from error
        on_failure.pop_all()
    lingering.give_back(opened, linger_seconds)


def _open(journal: Journal, write: bool) -> Opened:
    with explained(journal.path):
        while not (opened := _open_if_current(journal, write)):
            upgrades.bring_up_to_date(journal)
        return opened


def _open_if_current(journal: Journal, write: bool) -> Opened | None:
    """None if the schema has yet to be made or migrated."""
    with ExitStack() as stack:
        stack.enter_context(locks.using(journal))
        if not files.size(journal.path):
            return None
        db, is_live = stack.enter_context(closing(connect(journal.path, journal.key))), True
        try:
            version = copies.version(db)
        except driver.DatabaseError as error:
            if code(error) == "NOTADB":
                keyring.require_current(journal)
            if write or code(error) not in ("READONLY", "CANTOPEN", "IOERR", "FULL") or files.log_size(journal.path):
                raise
            # Even a reader makes an index file for the log, which a full or read-only disk forbids. With no log to
            # consult it can do without, so that pages still show, and with them the text that could not be saved.
            db.close()
            db, is_live = stack.enter_context(closing(connect(journal.path, journal.key, "mode=ro&immutable=1"))), False
            version = copies.version(db)
        upgrades.refuse_newer(version, journal.path)
        db.execute("SELECT 1 FROM sqlite_schema LIMIT 0")  # reads the schema here, where any failure means damage
        db.execute("PRAGMA foreign_keys = ON")
        db.execute("PRAGMA secure_delete = ON")
        db.create_function("fold", 1, fold, deterministic=True)
        return Opened(journal, db, stack.pop_all(), reusable=is_live) if version == upgrades.SCHEMA_VERSION else None


def refuse_damage(db: Connection, journal: Journal) -> None:
    """Most damage goes unnoticed by a save, which would then write into a file that should be left for rescue."""
    if machine.load(journal).damage_found:
        sound = copies.is_sound(db)
    else:
        is_exempt = journal.path in _checked or files.size(journal.path) > CHECKED_BYTES
        sound = is_exempt or copies.looks_sound(db)
    if not sound:
        raise damaged(journal.path)
    _checked.add(journal.path)

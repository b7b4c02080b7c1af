"""Opening the database: one connection and one transaction for each operation."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager

from journal.errors import StorageError, UnusableJournalError
from journal.model.journal import Journal
from journal.model.text import fold
from journal.store.columns import Connection, driver

SCHEMA_VERSION = 1
BUSY_SECONDS = 30


def reading(journal: Journal) -> AbstractContextManager[Connection]:
    """A connection that sees one unchanging state of the journal."""
    return _transaction(journal, "BEGIN")


def writing(journal: Journal) -> AbstractContextManager[Connection]:
    """A connection whose changes are stored together, or not at all."""
    # IMMEDIATE waits its turn. A reader that starts to write would fail at once if another writer were active.
    return _transaction(journal, "BEGIN IMMEDIATE")


@contextmanager
def _transaction(journal: Journal, begin: str) -> Iterator[Connection]:
    try:
        with closing(_connect(journal)) as db:
            _bring_up_to_date(db)
            db.execute(begin)
            yield db
            db.execute("COMMIT")
    except (driver.DatabaseError, OSError) as error:
        raise StorageError(f"The journal in {journal.home} could not be used: {error}.") from error


def _connect(journal: Journal) -> Connection:
    if not journal.path.exists():
        journal.home.mkdir(parents=True, exist_ok=True)
        journal.home.chmod(0o700)
        journal.path.touch(0o600)
    db = driver.connect(journal.path, timeout=BUSY_SECONDS, isolation_level=None, detect_types=driver.PARSE_DECLTYPES)
    db.execute("PRAGMA foreign_keys = ON")
    db.execute("PRAGMA secure_delete = ON")
    db.create_function("fold", 1, fold, deterministic=True)
    return db


def _bring_up_to_date(db: Connection) -> None:
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if version > SCHEMA_VERSION:
        raise UnusableJournalError("This journal was written by a newer version of Hindsight. Please upgrade.")
    if version < SCHEMA_VERSION:
        from journal.store.migrations import migrate

        db.execute("PRAGMA journal_mode = WAL")
        db.execute("BEGIN IMMEDIATE")
        migrate(db)
        db.execute("COMMIT")

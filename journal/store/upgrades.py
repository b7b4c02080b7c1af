"""Making a new database, and bringing an older one up to the present schema."""

from contextlib import closing
from pathlib import Path

from journal.errors import UnusableJournalError
from journal.model.journal import Journal
from journal.model.text import fold
from journal.store import backups, copies, files, keyring, locks, set_aside
from journal.store.connection import connect

SCHEMA_VERSION = 1


def refuse_newer(version: int, path: Path) -> None:
    if version > SCHEMA_VERSION:
        raise UnusableJournalError(
            f"{path} was written by a newer version of Hindsight. It has been left as it is: upgrade to open it."
        )


def bring_up_to_date(journal: Journal) -> None:
    with locks.tending(journal):
        keyring.require_current(journal)
        if not files.size(journal.path):
            # A new database appears whole, so an empty file is never one of ours.
            if (
                journal.path.exists()
                or files.log_size(journal.path)
                or backups.everywhere(journal)
                or set_aside.listed(journal)
            ):
                state = "is empty, though a journal's file never is" if journal.path.exists() else "is missing"
                raise UnusableJournalError(f"{journal.path} {state}. Nothing has been put in its place.")
            with copies.staging(journal.path) as staged:
                migrate_file(staged, journal.key)
                files.publish(staged, journal.path)
            return
        with closing(connect(journal.path, journal.key)) as db:
            version = copies.version(db)
        if version < 1:
            raise UnusableJournalError(f"{journal.path} is not a Hindsight journal. It has been left as it is.")
        if version < SCHEMA_VERSION:
            backups.make(journal, "before upgrade")
            migrate_file(journal.path, journal.key)


def migrate_file(path: Path, key: bytes | None) -> None:
    """Give a database the present schema, in one transaction."""
    from journal.store.migrations import migrate

    with closing(connect(path, key)) as db:
        db.create_function("fold", 1, fold, deterministic=True)
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("BEGIN IMMEDIATE")
        migrate(db)
        db.execute("COMMIT")

"""Taking turns between threads and programs.

Each lock is an empty SQLite file, because SQLite's locks work on every system and end when their process does.
Whoever needs both takes `tending` first.
"""

import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path

from journal.model.journal import Journal
from journal.store import files
from journal.store.columns import Connection, driver
from journal.store.connection import BUSY_SECONDS, code, connect, explained

TENDING_SECONDS = 300  # a first backup of many photos may be ahead in the queue


@contextmanager
def using(journal: Journal) -> Iterator[None]:
    """Held by everyone who has the database open, so that it is not replaced under them."""
    with closing(_open(journal.home / "journal.lock")) as lock:
        lock.execute("BEGIN")
        lock.execute("PRAGMA schema_version")
        yield


def replacing(journal: Journal) -> AbstractContextManager[None]:
    """Waits until nobody has the database open, and keeps everyone out."""
    return _alone(journal.home / "journal.lock", BUSY_SECONDS)


def tending(journal: Journal) -> AbstractContextManager[None]:
    """Held by whoever changes the backups, the keys or this machine's settings."""
    return _alone(journal.home / "backups.lock", TENDING_SECONDS)


@contextmanager
def _alone(path: Path, seconds: float) -> Iterator[None]:
    with explained(path), closing(_open(path)) as lock:
        deadline = time.monotonic() + seconds
        lock.execute("PRAGMA busy_timeout = 1000")
        while True:
            try:
                lock.execute("PRAGMA journal_mode = OFF")
                lock.execute("BEGIN EXCLUSIVE")
                break
            except driver.OperationalError as error:
                if code(error) != "BUSY" or time.monotonic() > deadline:
                    raise
                time.sleep(0.15)  # waiting holds newcomers back, and a present holder may depend on one of them
        yield


def _open(path: Path) -> Connection:
    files.private_folder(path.parent)
    try:
        return connect(path, options="mode=rwc")
    except driver.OperationalError:
        if path.exists():
            raise
        # A read-only folder, where nothing can be replaced.
        return driver.connect(":memory:", isolation_level=None, check_same_thread=False)

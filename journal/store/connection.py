"""Connections to any of the journal's database files, plain or encrypted, and their errors in plain words."""

import errno
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from journal.errors import JournalError, StorageError, UnusableJournalError
from journal.model.journal import Journal
from journal.store.columns import Connection, driver

BUSY_SECONDS = 30
DAMAGE = ("CORRUPT", "NOTADB")  # a wrong key looks like the second
# The second comes when SQLite's message quotes a garbled schema, which the driver then fails to decode.
FAILURES = (driver.DatabaseError, UnicodeDecodeError)


def connect(path: Path, key: bytes | None = None, options: str = "mode=rw") -> Connection:
    """Open a file that exists. `options` are those of an SQLite URI."""
    db = driver.connect(
        _uri(path, options),
        uri=True,
        timeout=BUSY_SECONDS,
        isolation_level=None,
        detect_types=driver.PARSE_DECLTYPES,
        check_same_thread=False,
    )
    if key:
        db.execute("PRAGMA cipher_log_level = NONE")  # it would print what we report ourselves
        db.execute(f'PRAGMA key = "{_raw(key)}"')
    return db


def attach(db: Connection, name: str, path: Path, key: bytes | None, options: str = "mode=rw") -> None:
    db.execute(f"ATTACH ? AS {name} KEY ?", [_uri(path, options), _raw(key) if key else ""])


def _uri(path: Path, options: str) -> str:
    # SQLite takes no host in a URI, so a Windows share's name has to be part of the path.
    return path.absolute().as_uri().replace("file://", "file:////").replace("file://///", "file:///") + f"?{options}"


def _raw(key: bytes) -> str:
    return f"x'{key.hex()}'"


def key_of(path: Path, journal: Journal) -> bytes | None:
    """The one of the journal's keys that opens a file, or None if it is plain."""
    for key in dict.fromkeys((journal.key, None, *journal.former_keys)):
        try:
            with closing(connect(path, key, "mode=ro&immutable=1")) as db:
                db.execute("PRAGMA user_version")
        except driver.DatabaseError as error:
            if code(error) == "NOTADB":
                continue
            if code(error) != "CORRUPT":
                raise
        return key
    raise UnusableJournalError(f"{path} is damaged, or was encrypted with a key that this journal does not have.")


def code(error: Exception) -> str:
    """SQLite's name for a kind of error, such as BUSY."""
    if isinstance(error, UnicodeDecodeError) or str(error).startswith("Could not decode"):  # the driver's own
        return "CORRUPT"
    return f"{getattr(error, 'sqlite_errorname', '')}__".split("_")[1]


def damaged(path: Path) -> UnusableJournalError:
    return UnusableJournalError(f"{path} is damaged. It has been left as it is.")


def explain(error: Exception, path: Path) -> JournalError:
    """An error of SQLite or the system, as one that says what to do."""
    kind, number = code(error), getattr(error, "errno", None)
    if kind in DAMAGE:
        return damaged(path)
    if kind in ("BUSY", "LOCKED", "PROTOCOL"):
        return StorageError("The journal is busy with something long, such as an import. Try again in a moment.")
    if kind == "FULL" or number in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return StorageError(f"The disk that holds {path.parent} is full. Free some space and try again.")
    if kind == "IOERR":
        return StorageError(f"The disk that holds {path.parent} is full or failing. Free some space and try again.")
    if kind in ("READONLY", "CANTOPEN", "PERM") or number in (errno.EROFS, errno.EACCES, errno.EPERM):
        return StorageError(f"{path.parent} is read-only or out of reach. Allow writing to it and try again.")
    return StorageError(f"{path} could not be used: {error}.")


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (*FAILURES, OSError) as error:
        raise explain(error, path) from error

"""Files that only their owner can read, and that a crash leaves either whole or as they were."""

import os
import stat
from contextlib import suppress
from pathlib import Path

from journal.errors import StorageError

PARTIAL = ".partial"  # ends the name of a file that is still being written
COMPANIONS = ("-wal", "-shm", "-journal")  # SQLite's files beside a database


def private_folder(folder: Path) -> None:
    """Make a folder if need be, and shut everyone else out of it."""
    if not folder.is_dir():
        folder.mkdir(0o700, parents=True, exist_ok=True)
    mode = folder.stat().st_mode
    if mode & stat.S_ISVTX:  # such as /tmp, which other people need
        raise StorageError(f"{folder} is shared with other users. Give the journal a folder of its own.")
    if mode & 0o077 and os.name == "posix":
        with suppress(OSError):  # read-only media, and memory sticks that have no permissions
            folder.chmod(mode & 0o700)


def size(path: Path) -> int:
    """In bytes, and 0 for a file that is not there."""
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0


def beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)


def write(path: Path, content: bytes) -> None:
    staged = beside(path, PARTIAL)
    staged.touch(0o600)
    staged.write_bytes(content)
    publish(staged, path)


def publish(finished: Path, path: Path) -> None:
    """Give a finished file its name, in a way that survives a power cut."""
    with finished.open("r+b") as file:
        os.fsync(file.fileno())
    finished.replace(path)
    with suppress(OSError):  # Windows and some network drives cannot flush a folder
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def remove_database(path: Path) -> None:
    for suffix in (*COMPANIONS, ""):
        beside(path, suffix).unlink(missing_ok=True)


def log_size(database: Path) -> int:
    return size(beside(database, "-wal"))

"""Files that could not be used. They are kept byte for byte, in case more can be rescued from them.

SQLCipher cannot convert a damaged database, so under a passphrase each is stored as the content of an encrypted one.
"""

import datetime as dt
import shutil
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from journal.errors import UnusableJournalError
from journal.model.journal import Journal
from journal.store import copies, files
from journal.store.connection import connect, explained, key_of

PACKED = ".encrypted"
_CHUNK = 2**20


def listed(journal: Journal) -> list[Path]:
    return sorted(path for path in journal.aside_folder.glob("*") if path.is_file() and files.PARTIAL not in path.name)


def keep(journal: Journal, path: Path) -> Path | None:
    """Move a database and its logs out of the way. Returns its new place, if there was anything to move."""
    present = [suffix for suffix in ("", *files.COMPANIONS) if files.beside(path, suffix).exists()]
    if not present:
        return None
    files.private_folder(journal.aside_folder)
    kept = journal.aside_folder / f"{dt.datetime.now(dt.UTC):%Y%m%dT%H%M%S.%fZ}-{path.name}"
    for suffix in present:
        shutil.move(files.beside(path, suffix), files.beside(kept, suffix))
    return kept


def align(journal: Journal) -> None:
    """Pack them if the journal has a passphrase, and unpack them if it has none."""
    for path in listed(journal):
        if path.suffix == PACKED:
            with suppress(UnusableJournalError), explained(path):  # it is still encrypted, and must not stop backups
                _repack(path, journal)
        elif journal.key:
            _pack(path, journal.key)


def _repack(packed: Path, journal: Journal) -> None:
    key = key_of(packed, journal)
    if not journal.key:
        _unpack(packed, key)
    elif key != journal.key:
        copies.rekey(packed, key, journal.key)


def _pack(path: Path, key: bytes) -> None:
    packed = files.beside(path, PACKED)
    with copies.staging(packed) as staged:
        with closing(connect(staged, key)) as db, path.open("rb") as file:
            db.execute("BEGIN")
            db.execute("CREATE TABLE chunks (number INTEGER PRIMARY KEY, data BLOB NOT NULL)")
            db.executemany("INSERT INTO chunks VALUES (?, ?)", enumerate(iter(partial(file.read, _CHUNK), b"")))
            db.execute("COMMIT")
        files.publish(staged, packed)
    path.unlink()


def _unpack(packed: Path, key: bytes | None) -> None:
    path = packed.with_suffix("")
    with copies.staging(path) as staged:
        with closing(connect(packed, key)) as db, staged.open("wb") as file:
            file.writelines(data for (data,) in db.execute("SELECT data FROM chunks ORDER BY number"))
        files.publish(staged, path)
    packed.unlink()

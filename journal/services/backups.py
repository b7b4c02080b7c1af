"""Making and looking after backups."""

import datetime as dt
import secrets
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from journal.errors import InvalidInputError, StorageError, UnusableJournalError
from journal.model.backup import AUTOMATIC, MANUAL, Backup
from journal.model.journal import Journal
from journal.model.records import RECORDS
from journal.store import backups, copies, files, locks, machine
from journal.store.connection import explained
from journal.store.database import reading

INTERVAL = dt.timedelta(hours=1)  # between automatic backups, while the journal is being written in
FOLDER_PREFIX = "Hindsight backups"


def listed(journal: Journal) -> list[Backup]:
    """Every backup within reach, newest first. One that is in two folders is listed once."""
    unique: dict[str, Backup] = {}
    for backup in backups.everywhere(journal):
        unique.setdefault(backup.path.name, backup)
    return list(unique.values())


def make(journal: Journal, reason: str = MANUAL) -> Backup:
    """Back the journal up, verify the backup, copy it to any second folder and let old ones go."""
    with reading(journal):
        pass  # an unusable journal is refused, and a new one is made
    with locks.tending(journal):
        return _make(journal, reason)


def _make(journal: Journal, reason: str) -> Backup:
    backup = backups.make(journal, reason)
    with suppress(StorageError):  # one too many does no harm
        backups.rotate(journal)
    return backup


def safety_backup(journal: Journal, reason: str) -> Backup | None:
    """Back up ahead of a large change. `reason` is a few plain words, such as "before import"."""
    return None if _has_nothing_to_keep(journal) else make(journal, reason)


def _has_nothing_to_keep(journal: Journal) -> bool:
    if journal.demo:
        return True
    with reading(journal) as db:
        return not any(copies.count(db, table) for table in ("episodes", "habits", *RECORDS))


def changed_at(journal: Journal) -> float:
    """When the database was last written to, in seconds since 1970."""
    times = [0.0]
    for path in (journal.path, files.beside(journal.path, "-wal")):
        with suppress(OSError):
            status = path.stat()
            times.append(status.st_mtime if status.st_size else 0)
    return max(times)


def is_due(journal: Journal, *, leaving: bool = False) -> bool:
    """Whether there is something new and the interval is up. `leaving` says that the next chance may be days away."""
    made = [one.made.timestamp() for one in backups.in_folder(journal.backup_folder) if one.reason == AUTOMATIC]
    last = max((moment for moment in made if moment <= time.time()), default=0)
    return changed_at(journal) > last and (leaving or time.time() - last >= INTERVAL.total_seconds())


def make_if_due(journal: Journal, *, leaving: bool = False) -> None:
    """The automatic backup. Nobody is waiting for it, so what goes wrong is left for `problem` to tell."""
    try:
        if is_due(journal, leaving=leaving) and not _has_nothing_to_keep(journal):
            with locks.tending(journal):
                if is_due(journal, leaving=leaving):
                    _make(journal, AUTOMATIC)
    except StorageError as error:
        with suppress(StorageError), locks.tending(journal):
            is_damage = isinstance(error, UnusableJournalError)
            backups.note_problem(journal, f"The last automatic backup failed. {error}", damage_found=is_damage)


def problem(journal: Journal) -> str:
    """Why the last backup fell short, if it did."""
    return machine.load(journal).backup_problem


def delete(journal: Journal, doomed: Sequence[Backup]) -> None:
    """Delete backups, from every folder that has them."""
    names = {backup.path.name for backup in doomed}
    with locks.tending(journal):
        backups.delete(journal, [one for one in backups.everywhere(journal) if one.path.name in names])


def second_folder(journal: Journal) -> Path | None:
    name = machine.load(journal).second_folder
    return Path(name) if name else None


def set_second_folder(journal: Journal, chosen: str | None) -> None:
    """Send backups to a folder as well, or with None stop doing so."""
    with locks.tending(journal):
        known = machine.backup_folders(journal)[1:]
        folder = None if chosen is None else _folder_within(chosen, journal, known)
        with explained(journal.path):
            machine.change(
                journal,
                second_folder=str(folder or ""),
                earlier_folders=tuple(str(one) for one in known if one != folder),
                backup_problem="",
            )


def _folder_within(chosen: str, journal: Journal, known: list[Path]) -> Path:
    """A folder of this journal's own, so that two journals never rotate each other's backups away."""
    parent = existing_path(chosen)
    if not parent.is_dir() or parent.is_relative_to(journal.home.resolve()):
        raise InvalidInputError("Choose a folder outside the journal's own, best of all on another disk.")
    fresh = parent / f"{FOLDER_PREFIX} {secrets.token_hex(3)}"
    folder = next((one for one in known if parent in (one, one.parent)), fresh)
    with explained(folder):
        files.private_folder(folder)
    return folder


def existing_path(typed: str) -> Path:
    with suppress(OSError, ValueError, RuntimeError):
        if name := typed.strip().strip('"'):  # Windows copies a path with quotation marks
            return Path(name).expanduser().resolve(strict=True)
    raise InvalidInputError(f"There is nothing at “{typed}” on the computer that runs Hindsight.")


def out_of_reach(journal: Journal) -> list[Path]:
    """Folders that have been given backups but cannot be seen now, such as one on a drive that is unplugged."""
    return [folder for folder in machine.backup_folders(journal)[1:] if not folder.is_dir()]

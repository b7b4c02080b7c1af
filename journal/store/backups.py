"""Making, finding and rotating backups. Whatever changes a folder is called with `locks.tending` held."""

import datetime as dt
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from journal.errors import StorageError, UnusableJournalError
from journal.model.backup import BEFORE_RESTORE, MANUAL, Backup, outdated
from journal.model.journal import Journal
from journal.store import copies, files, keyring, machine, photo_pool, set_aside
from journal.store.columns import AMONG, Connection
from journal.store.connection import connect, explained, key_of

# Photos go to the pool. Drafts stay with the journal through a restore, and would keep deleted text alive here.
LEFT_OUT = ("photos", "drafts")


def in_folder(folder: Path) -> list[Backup]:
    """Newest first."""
    return sorted(filter(None, map(Backup.named, folder.glob("*.db"))), key=lambda one: one.made, reverse=True)


def everywhere(journal: Journal) -> list[Backup]:
    """Newest first, and of two copies the one beside the journal first."""
    found = (backup for folder in machine.backup_folders(journal) for backup in in_folder(folder))
    return sorted(found, key=lambda one: one.made, reverse=True)


@contextmanager
def opened(backup: Backup, journal: Journal) -> Iterator[Connection]:
    with explained(backup.path), closing(connect(backup.path, key_of(backup.path, journal), "mode=ro")) as db:
        yield db


def make(journal: Journal, reason: str) -> Backup:
    """Write and verify a backup beside the journal, and in the second folder if there is one."""
    folder, now = journal.backup_folder, dt.datetime.now(dt.UTC)
    backup = Backup.planned(folder, now, reason)
    with explained(journal.path):
        files.private_folder(folder)
        align(folder, journal)
        with copies.staging(backup.path) as staged:
            with copies.copying(journal.path, journal.key, staged, journal.key, LEFT_OUT) as db:
                lost = photo_pool.fill(
                    folder,
                    journal,
                    photo_pool.shown(db),
                    lambda photo: photo_pool.intact(db, photo, "source"),
                    thorough=reason in (MANUAL, BEFORE_RESTORE),
                )
            files.publish(staged, backup.path)
    spoilt = f"{len(lost)} of the journal's photos are damaged, and are in no backup." if lost else ""
    note_problem(journal, f"{spoilt} {_tend_other_folders(backup, journal)}".strip())
    return backup


def _tend_other_folders(backup: Backup, journal: Journal) -> str:
    """Returns what went wrong, if the backup did not reach the second folder."""
    chosen = machine.load(journal)
    for earlier in map(Path, chosen.earlier_folders):
        with suppress(StorageError), explained(earlier):
            if earlier.is_dir():
                align(earlier, journal)
    try:
        if chosen.second_folder:
            _mirror(backup, journal, Path(chosen.second_folder))
    except StorageError as error:
        return f"The last backup did not reach the second folder. {error}"
    return ""


def note_problem(journal: Journal, problem: str, *, damage_found: bool = False) -> None:
    with suppress(OSError):  # the problem may be that nothing can be written
        machine.change(journal, backup_problem=problem, damage_found=damage_found)


def _mirror(backup: Backup, journal: Journal, folder: Path) -> None:
    path = folder / backup.path.name
    with explained(path):
        if not folder.is_dir():  # making it would put the copy on the disk where a drive is usually mounted
            raise StorageError(f"{folder} is out of reach.")
        align(folder, journal)
        with copies.staging(path) as staged:
            with (
                photo_pool.sources(journal, journal.backup_folder / photo_pool.FILE) as (_, fetch),
                copies.copying(backup.path, journal.key, staged, journal.key) as db,
            ):
                photo_pool.fill(folder, journal, photo_pool.shown(db), fetch, thorough=backup.reason == MANUAL)
            files.publish(staged, path)


def align(folder: Path, journal: Journal) -> None:
    """Bring a folder's files under the journal's present key."""
    ring = keyring.require_current(journal)
    clear_leftovers(folder, journal)
    keyring.save(folder, replace(ring, converting=False))
    if not journal.keys:
        return
    for path in (*(backup.path for backup in in_folder(folder)), *folder.glob(photo_pool.FILE)):
        try:
            with explained(path):
                if (key := key_of(path, journal)) != journal.key:
                    copies.rekey(path, key, journal.key)
        except UnusableJournalError:
            set_aside.keep(journal, path)
    set_aside.align(journal)


def clear_leftovers(folder: Path, journal: Journal) -> None:
    """Delete what a crash left half written. It may be plain, or hold a key."""
    own = (journal.home / f"{name}{files.PARTIAL}" for name in (journal.path.name, keyring.FILE, machine.FILE))
    for leftover in (*own, *folder.glob(f"*{files.PARTIAL}"), *journal.aside_folder.glob(f"*{files.PARTIAL}")):
        files.remove_database(leftover)


def rotate(journal: Journal) -> None:
    """Let go of the backups that are no longer wanted, in the folders that still get new ones."""
    for folder in filter(None, (str(journal.backup_folder), machine.load(journal).second_folder)):
        delete(journal, outdated(in_folder(Path(folder)), dt.datetime.now(dt.UTC)))


def delete(journal: Journal, doomed: Collection[Backup]) -> None:
    """Delete backups, and the photos that only they showed."""
    for backup in doomed:
        with explained(backup.path):
            backup.path.unlink(missing_ok=True)
    for folder in {backup.path.parent for backup in doomed}:
        pool = folder / photo_pool.FILE
        if files.size(pool):
            with suppress(UnusableJournalError), explained(pool):  # with a backup unreadable, every photo stays
                wanted = set()
                for backup in in_folder(folder):
                    with opened(backup, journal) as db:
                        wanted |= photo_pool.shown(db)
                photo_pool.keep_only(folder, journal, wanted)


def may_hold(backup: Backup, journal: Journal, episode_ids: tuple[str, ...]) -> bool:
    try:
        with opened(backup, journal) as db:
            return bool(db.execute(f"SELECT 1 FROM episodes WHERE id {AMONG}", [episode_ids]).fetchone())
    except StorageError:
        return True

"""Changes that replace the database file: a new key, a clean copy, and erasing everything."""

import shutil
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from journal.errors import StorageError, UnusableJournalError
from journal.model.journal import Journal
from journal.store import backups, copies, files, keyring, locks, machine, photo_pool
from journal.store.connection import explained, key_of
from journal.store.database import reading
from journal.store.keyring import Keyring


def change_key(old: Journal, new: Journal, ring: Keyring) -> None:
    """Put the database and the backups under a new key, or under none.

    Saving the keyring is the step that counts. A crash before it changes nothing, and after it `finish` does the rest.
    """
    with reading(old):
        pass  # makes the database if there is none yet
    with locks.tending(old):
        keyring.require_current(old)
        with locks.replacing(old), explained(old.path), copies.staging(old.path) as staged:
            copies.copy(old.path, old.key, staged, new.key)
            copies.make_live(staged, new.key, old.path)
            keyring.save(old.home, replace(ring, converting=True))
            files.publish(staged, old.path)
        _convert_backups(new)


def finish(journal: Journal) -> None:
    """Complete a change of key that was cut short."""
    with locks.tending(journal):
        keyring.require_current(journal)
        if _is_under_another_key(journal):
            with suppress(UnusableJournalError):  # opening it reports that, and offers a backup
                _rewrite(journal)
        _convert_backups(journal)


def is_unfinished(journal: Journal) -> bool:
    """Whether a crash has left the database under another key, or a half-made copy beside it."""
    return files.beside(journal.path, files.PARTIAL).exists() or _is_under_another_key(journal)


def _is_under_another_key(journal: Journal) -> bool:
    with suppress(StorageError), explained(journal.path):  # damage is reported when the journal is opened
        return bool(files.size(journal.path)) and key_of(journal.path, journal) != journal.key
    return False


def _convert_backups(journal: Journal) -> None:
    files.private_folder(journal.backup_folder)
    for folder in machine.backup_folders(journal):
        try:
            with explained(folder / keyring.FILE):
                if folder.is_dir():
                    backups.align(folder, journal)
        except StorageError as error:
            backups.note_problem(journal, f"Some backups are not yet under the present passphrase. {error}")
    keyring.save(journal.home, replace(keyring.load(journal.home), converting=False))


def scrub(journal: Journal) -> None:
    """Copy what the journal still holds to a new file, which leaves every trace of deleted text behind."""
    with locks.tending(journal):
        keyring.require_current(journal)
        _rewrite(journal)


def _rewrite(journal: Journal) -> None:
    with locks.replacing(journal), explained(journal.path), copies.staging(journal.path) as staged:
        copies.copy(journal.path, key_of(journal.path, journal), staged, journal.key)
        copies.make_live(staged, journal.key, journal.path)
        files.publish(staged, journal.path)


def erase(journal: Journal) -> None:
    """Delete every file of ours that is within reach. The keys go last, so what a crash leaves can be opened."""
    with locks.tending(journal), locks.replacing(journal):
        keyring.require_current(journal)
        for folder in machine.backup_folders(journal):
            with explained(folder / keyring.FILE):
                backups.clear_leftovers(folder, journal)
                _erase_backups(folder)
        with explained(journal.path):
            for folder in filter(Path.exists, (journal.aside_folder, journal.certificate_folder)):
                shutil.rmtree(folder)
            files.remove_database(journal.path)
            for name in (machine.FILE, keyring.FILE):
                (journal.home / name).unlink(missing_ok=True)


def _erase_backups(folder: Path) -> None:
    for backup in backups.in_folder(folder):
        files.remove_database(backup.path)
    files.remove_database(folder / photo_pool.FILE)
    (folder / keyring.FILE).unlink(missing_ok=True)
    with suppress(OSError):  # it holds something that is not ours
        folder.rmdir()

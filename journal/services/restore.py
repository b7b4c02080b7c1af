"""Going back to a backup, whether one of this journal's or one from another computer."""

import datetime as dt
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from journal.errors import InvalidInputError, LockedError, StorageError, UnusableJournalError
from journal.model.backup import BEFORE_RESTORE, Backup, Changes, Span
from journal.model.journal import Journal
from journal.services import backups, cache
from journal.store import keyring, locks, restoring, rewriting, sealing
from journal.store.backups import everywhere, in_folder
from journal.store.connection import explained, key_of


def found_at(typed: str) -> list[Backup]:
    """The backup at a path, or those in a folder or just below it, newest first."""
    path = backups.existing_path(typed)
    if path.is_file():
        return [Backup.named(path) or Backup(path, dt.datetime.fromtimestamp(path.stat().st_mtime, dt.UTC), "file")]
    folders = (path, Journal(path).backup_folder, *path.glob(f"{backups.FOLDER_PREFIX}*"))
    found = [backup for folder in folders for backup in in_folder(folder)]
    if not found:
        raise InvalidInputError(f"There are no backups in {path}.")
    return sorted(found, key=lambda one: one.made, reverse=True)


def last_good(journal: Journal) -> Backup | None:
    """The newest backup that reads through without a fault."""
    for backup in everywhere(journal):
        with suppress(StorageError):
            restoring.verify(backup, journal)
            return backup
    return None


def undo_point(journal: Journal) -> Backup | None:
    """The journal as it was before the last restore."""
    return next((backup for backup in backups.listed(journal) if backup.reason == BEFORE_RESTORE), None)


def contents(journal: Journal, backup: Backup) -> Span | None:
    """The episodes in a backup, or None if it cannot be read."""
    with suppress(StorageError):
        return restoring.contents(backup, journal)
    return None


def needs_passphrase(journal: Journal, backup: Backup) -> bool:
    """Whether a backup is under a passphrase of its own, such as one from another computer."""
    with suppress(UnusableJournalError), explained(backup.path):
        key_of(backup.path, journal)
        return False
    return keyring.load(backup.path.parent).fingerprint not in ("", *map(keyring.fingerprint, journal.keys))


def with_keys_for(journal: Journal, backup: Backup, secret: str) -> Journal:
    """The journal, able to open such a backup too."""
    other = sealing.unseal(backup.path.parent, keyring.load(backup.path.parent), secret)
    if other is None:
        raise LockedError("That is not the passphrase or recovery key of that backup.")
    return replace(journal, former_keys=(*journal.former_keys, *other.keys))


def as_restored(journal: Journal, backup: Backup) -> Journal:
    """The journal after a restore. If it has no passphrase it takes on the backup's, which would else be laid bare."""
    with suppress(StorageError), explained(backup.path):
        if not journal.key and key_of(backup.path, journal):
            theirs = keyring.load(backup.path.parent).fingerprint
            own = keyring.plain_handle(journal.home, keyring.load(journal.home)).keys  # its owner removed these
            for key in journal.former_keys:  # `with_keys_for` put the backup's among them
                if keyring.fingerprint(key) == theirs and key not in own:
                    others = tuple(other for other in journal.former_keys if other != key)
                    return replace(journal, key=key, former_keys=others)
    return journal


def preview(journal: Journal, backup: Backup) -> Changes:
    return restoring.compare(backup, journal)


def restore(journal: Journal, backup: Backup) -> Backup | Path | None:
    """Returns what now holds the journal as it was: a backup, or if it was unusable the file set aside."""
    after = as_restored(journal, backup)
    if after.key != journal.key:
        restoring.verify(backup, journal)
        with locks.tending(journal), explained(journal.path):
            keyring.require_current(journal)
            ring = sealing.with_former_keys(keyring.load(backup.path.parent), after)
            keyring.save(journal.home, replace(ring, converting=True))
        rewriting.finish(after)
    before = restoring.restore(backup, after)
    cache.forget_all()
    return before


def start_afresh(journal: Journal) -> Path | None:
    return restoring.start_afresh(journal)

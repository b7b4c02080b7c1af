"""Reading a journal and its backups through, to find damage while there is still a good copy."""

from collections.abc import Iterator
from dataclasses import dataclass

from journal.errors import StorageError
from journal.model.journal import Journal
from journal.services import backups
from journal.store import copies, machine, photo_pool, restoring
from journal.store.backups import in_folder
from journal.store.connection import damaged
from journal.store.database import reading


@dataclass(frozen=True, slots=True)
class Finding:
    good: bool
    text: str


def examine(journal: Journal) -> Iterator[Finding]:
    """What is sound and what is not. If the database itself is unusable, that is raised."""
    with reading(journal) as db:
        if not copies.is_sound(db):
            raise damaged(journal.path)
        found = [Finding(True, f"The journal is sound. It holds {restoring.span(db)}.")]
        if strays := len(db.execute("PRAGMA foreign_key_check").fetchall()):
            found = [Finding(False, f"{strays:,} records refer to something that is not in the journal.")]
        if spoilt := sum(not photo_pool.intact(db, photo) for photo in photo_pool.shown(db)):
            found.append(Finding(False, f"Damaged photos: {spoilt:,}. Restoring the newest backup may mend them."))
    yield from found
    yield from _backups(journal)


def _backups(journal: Journal) -> Iterator[Finding]:
    for folder in machine.backup_folders(journal):
        sound, photos = 0, set()
        for backup in in_folder(folder):
            try:
                photos |= restoring.verify(backup, journal)
                sound += 1
            except StorageError as error:
                yield Finding(False, str(error))
        with photo_pool.sources(journal, *folder.glob(photo_pool.FILE)) as (_, fetch):
            if spoilt := sum(not fetch(photo) for photo in photos):
                yield Finding(False, f"Photos missing or damaged in {folder}: {spoilt:,}. Back up now to mend them.")
        if sound:
            yield Finding(True, f"{sound:,} sound backup{'s' * (sound > 1)} in {folder}.")
    for folder in backups.out_of_reach(journal):
        yield Finding(True, f"{folder} is out of reach, so it was not checked.")

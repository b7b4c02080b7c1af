"""Making sure that what was deleted is gone."""

from dataclasses import dataclass
from pathlib import Path

from journal.errors import StorageError
from journal.model.backup import Backup
from journal.model.journal import Journal
from journal.services import backups, cache, lock
from journal.store import rewriting, set_aside
from journal.store.backups import everywhere, may_hold


@dataclass(frozen=True, slots=True)
class Remains:
    """Where deleted episodes can still be found."""

    backups: tuple[Backup, ...] = ()
    unchecked: tuple[Path, ...] = ()  # folders out of reach, and damaged files that were set aside
    problem: str = ""  # why the journal's own file could not be cleaned, if it could not


def scrub(journal: Journal, episode_ids: tuple[str, ...]) -> Remains:
    """Clear every trace of episodes that were deleted for good from the database and its log."""
    if journal.demo or not episode_ids:
        return Remains()
    cache.forget_all()
    failure = ""
    try:
        rewriting.scrub(journal)
    except StorageError as error:
        failure = str(error)
    holding = {one.path.name for one in everywhere(journal) if may_hold(one, journal, episode_ids)}
    return Remains(
        tuple(one for one in backups.listed(journal) if one.path.name in holding),
        (*backups.out_of_reach(journal), *set_aside.listed(journal)),
        failure,
    )


def erase_everything(journal: Journal) -> None:
    """Delete the journal, its backups within reach, its passphrase and this machine's settings for it."""
    rewriting.erase(journal)
    lock.lock_now()

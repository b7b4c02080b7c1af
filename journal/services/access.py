"""Getting hold of the real journal, and holding its key in memory while it is unlocked."""

import os
from dataclasses import replace

from journal.config import journal_home
from journal.errors import LockedError
from journal.model.journal import Journal
from journal.services.demo import ONLY_DEMO
from journal.store import database, keyring, rewriting

_held: dict[str, Journal] = {}  # by the fingerprint of the key, so a change made elsewhere locks this program too


def real_journal() -> Journal:
    if os.environ.get(ONLY_DEMO):
        raise LockedError("The demo never opens your own journal.")
    home = journal_home()
    ring = keyring.load(home)
    if not ring.fingerprint:
        journal = keyring.plain_handle(home, ring)
        if ring.converting:
            rewriting.finish(journal)
        return journal
    if held := _held.get(ring.fingerprint):
        return replace(held, home=home)
    raise LockedError("The journal is locked.")


def require_usable(journal: Journal) -> None:
    """Raise UnusableJournalError now, rather than in the middle of a page or at the first save."""
    with database.reading(journal) as db:
        database.refuse_damage(db, journal)


def start_serving() -> None:
    """For a program that stays running, and so can tidy up after a write once it has answered."""
    database.linger_seconds = 0.4


def fingerprint() -> str:
    """Tells the real journal's present key from its others. Empty if it has no passphrase, and in the demo."""
    return "" if os.environ.get(ONLY_DEMO) else keyring.load(journal_home()).fingerprint


def has_passphrase() -> bool:
    return bool(fingerprint())


def hold(journal: Journal) -> str:
    """Keep a journal's key for `real_journal`, and return its fingerprint."""
    mark = keyring.fingerprint(journal.key)
    _held[mark] = journal
    return mark


def drop_keys() -> Journal | None:
    """Forget every key. Returns the journal that the present one opened, if it was held."""
    held = _held.copy()
    _held.clear()
    return held.get(fingerprint())

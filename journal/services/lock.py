"""Which browsers may see an encrypted journal just now. It is all in memory, so a restart locks the journal."""

import hmac
import math
import threading
import time
from dataclasses import dataclass

from journal.config import journal_home
from journal.errors import LockedError
from journal.model.journal import Journal
from journal.services import access, cache
from journal.store import locks, machine
from journal.store.connection import explained

FREE_GUESSES = 3
LONGEST_WAIT = 300  # seconds


@dataclass
class _Guesses:
    wrong: int = 0
    not_before: float = 0


# When each browser was last used, by its cookie and the fingerprint of the key that it unlocked. The times are the
# wall clock's, because the monotonic one stands still while a laptop sleeps.
_last_used: dict[tuple[str, str], float] = {}
_changing = threading.Lock()
_guesses = {True: _Guesses(), False: _Guesses()}  # other devices have their own count, and cannot shut this one out
_guessing = threading.Lock()


def guess(secret: str, *, remote: bool = False) -> Journal:
    """Try a passphrase or recovery key. After a few wrong ones, each further one doubles the wait for the next."""
    from journal.services import passphrase  # the ciphers are loaded only for a journal that has one

    with _guessing:
        guesses = _guesses[remote]
        if (wait := math.ceil(guesses.not_before - time.monotonic())) > 0:
            raise LockedError(f"Too many wrong tries. Wait {wait} second{'s' * (wait > 1)}, then try again.")
        try:
            journal = passphrase.unlock(journal_home(), secret)
        except LockedError:
            guesses.wrong += 1
            if guesses.wrong >= FREE_GUESSES:
                guesses.not_before = time.monotonic() + min(2 ** (guesses.wrong - FREE_GUESSES + 1), LONGEST_WAIT)
            raise
        guesses.wrong = 0
        return journal


def admit(browser: str, journal: Journal) -> None:
    with _changing:
        _last_used[browser, access.hold(journal)] = time.time()


def seconds_left(browser: str) -> float:
    """How long a browser may go on without being used. Zero if it is locked out."""
    key = access.fingerprint()
    return _seconds_left(_last_used.get((browser, key))) if key else math.inf


def _seconds_left(last_used: float | None) -> float:
    if last_used is None:
        return 0
    return max(0, last_used + (60 * idle_minutes() or math.inf) - time.time())


def note_use(browser: str) -> None:
    with _changing:
        if (key := access.fingerprint()) and seconds_left(browser):
            _last_used[browser, key] = time.time()


def lock_idle() -> Journal | None:
    """Lock the journal altogether once every browser has been idle for too long."""
    with _changing:
        return _forget() if _last_used and not any(map(_seconds_left, _last_used.values())) else None


def lock_now() -> Journal | None:
    with _changing:
        return _forget()


def _forget() -> Journal | None:
    """Returns the journal if it was unlocked, for one last backup."""
    _last_used.clear()
    cache.forget_all()
    return access.drop_keys()


def idle_minutes() -> int:
    return machine.load(Journal(journal_home())).idle_minutes


def set_idle_minutes(journal: Journal, minutes: int) -> None:
    with locks.tending(journal), explained(journal.path):
        machine.change(journal, idle_minutes=minutes)


def draft_keys(journal: Journal) -> list[str]:
    """Keys, newest first, under which a browser keeps text that it has not been able to send yet."""
    return [hmac.digest(key, b"unsent drafts", "sha256").hex() for key in journal.keys]

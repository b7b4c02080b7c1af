"""Connections that stay open for a moment after use.

A page reads the journal some twenty times, and opening a connection costs more than most of those reads. Closing the
last one also folds the log into the database, which takes longer than the commit that made a write safe. A server
therefore keeps each connection briefly, and closes it when nobody is waiting.
"""

import threading
from contextlib import ExitStack
from dataclasses import dataclass, field

from journal.model.journal import Journal
from journal.store.columns import Connection


@dataclass(eq=False)
class Opened:
    """A connection, and all that is to be closed with it."""

    journal: Journal
    db: Connection
    resources: ExitStack
    reusable: bool
    timer: threading.Timer | None = field(default=None, init=False)


_idle: list[Opened] = []
_lock = threading.Lock()


def take(journal: Journal) -> Opened | None:
    """A lingering connection, which is then the caller's alone."""
    with _lock:
        opened = next((each for each in reversed(_idle) if each.journal == journal), None)
        if opened:
            _idle.remove(opened)
        return opened


def give_back(opened: Opened, seconds: float) -> None:
    """Close a connection `seconds` after its first use ended. Use does not prolong that, or a restore could starve."""
    with _lock:
        if seconds and opened.reusable:
            _idle.append(opened)
            if opened.timer is None:
                opened.timer = threading.Timer(seconds, _expire, [opened])
                opened.timer.start()
            return
    opened.resources.close()


def _expire(opened: Opened) -> None:
    with _lock:
        opened.reusable = False
        if opened not in _idle:
            return  # whoever is using it will close it
        _idle.remove(opened)
    opened.resources.close()

"""Results derived from a journal, kept in memory until what they came from changes."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

from journal.model.journal import Journal

Result = TypeVar("Result")
MAX_ENTRIES = 64


@dataclass
class _Entry:
    version: Hashable = field(default_factory=object)
    result: Any = None
    lock: threading.Lock = field(default_factory=threading.Lock)


_entries: OrderedDict[Hashable, _Entry] = OrderedDict()
_lock = threading.Lock()


def remembered(journal: Journal, name: Hashable, version: Hashable, compute: Callable[[], Result]) -> Result:
    """The result kept under a name, computed again if `version` is new. Threads that want it share the work."""
    with _lock:
        entry = _entries.setdefault((journal, name), _Entry())
        _entries.move_to_end((journal, name))
        if len(_entries) > MAX_ENTRIES:
            _entries.popitem(last=False)
    with entry.lock:
        if entry.version != version:
            entry.result = compute()
            entry.version = version
        return cast(Result, entry.result)


def forget_all() -> None:
    with _lock:
        _entries.clear()

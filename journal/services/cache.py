"""Results derived from a journal, kept in memory until what they came from changes."""

import threading
import weakref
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
        if entry.version != (version := _loosely(version)):
            entry.version, entry.result = object(), None  # the old result makes room first
            entry.result, entry.version = compute(), version
        return cast(Result, entry.result)


def last(journal: Journal, name: Hashable) -> Any:
    """The result kept under a name, however old, or None. It never waits."""
    entry = _entries.get((journal, name))
    return entry.result if entry else None


def _loosely(version: Hashable) -> Hashable:
    """A version that does not keep alive the old fits and histories that it names, which are large."""
    if isinstance(version, tuple):
        return tuple(map(_loosely, version))
    goes_by_identity = type(version).__hash__ is object.__hash__ and hasattr(version, "__weakref__")
    return weakref.ref(version) if goes_by_identity else version


def forget_all() -> None:
    with _lock:
        _entries.clear()

"""How long work says how far it has got."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")
Progress = Callable[[float, str], object]  # is told the share that is done, and of what


def unwatched(share: float, doing: str) -> None:
    """The Progress of work that nobody watches."""


def watched(items: Iterable[Item], total: int, doing: str, progress: Progress) -> Iterator[Item]:
    """The items, with progress reported about a hundred times as they are taken."""
    step = total // 100 + 1
    for done, item in enumerate(items):
        if done % step == 0:
            progress(done / total, doing)
        yield item

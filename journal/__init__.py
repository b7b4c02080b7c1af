"""Hindsight: a private journal that learns what your habits are really worth."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from journal.learning.notebook import habit_values

__all__ = ["habit_values"]


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that commands which never learn do not wait for pandas.
    if name == "habit_values":
        from journal.learning.notebook import habit_values

        return habit_values
    raise AttributeError(f"module 'journal' has no attribute {name!r}")

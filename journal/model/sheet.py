"""How episodes are written in the cells of our own CSV and xlsx, and how those cells are read back."""

import re
from collections.abc import Iterable
from functools import lru_cache

COLUMNS = (
    "day", "time", "reward", "state", "actions", "note", "people", "goals",
    "hindsight", "starred", "muted", "after_midnight", "zone", "id",
)  # fmt: skip
CONTINUED = "note continued"  # an Excel cell holds 32,767 characters, so a longer note runs on in further columns

# Excel and its kin run a CSV cell that starts with one of these. An apostrophe in front makes it text.
_FORMULA = re.compile(r"'*\s*[=+\-@＝＋－＠\t\r]")
_ESCAPED = str.maketrans({mark: f"\\{mark}" for mark in "\\|:"})
_ITEM = re.compile(r"((?:\\.|[^\\|:])+)(?::([^|]*))?", re.DOTALL)


def disarm(text: str) -> str:
    """Text that no spreadsheet will take for a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def rearm(cell: str) -> str:
    """The text that `disarm` was given."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def number_text(number: float) -> str:
    """A number in full, with no needless `.0`."""
    return repr(float(number)).removesuffix(".0")


def join_items(items: Iterable[tuple[str, float | None]]) -> str:
    """Names, each with or without a number, as in `run: 5 | read`."""
    return " | ".join([_item(name, number) for name, number in items])


@lru_cache(maxsize=4096)
def _item(name: str, number: float | None) -> str:
    return name.translate(_ESCAPED) + ("" if number is None else f": {number_text(number)}")


def split_items(cell: str) -> list[tuple[str, str]]:
    """The names in a cell that `join_items` wrote, each with the text of its number."""
    return [(re.sub(r"\\(.)", r"\1", name.strip()), number) for name, number in _ITEM.findall(cell) if name.strip()]

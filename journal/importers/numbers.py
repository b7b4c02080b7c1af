"""Numbers as people type them: with either decimal mark, grouped digits, a unit, or as hours and minutes."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from journal.errors import InvalidInputError
from journal.importers.dates import read_time
from journal.importers.parsed import shown
from journal.importers.questions import Question
from journal.importers.tables import plain

MISSING = frozenset({"", "-", "--", "–", "—", "?", "n/a", "na", "#n/a", "nan", "null", "none"})
HOURS = {
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours", "std"), 1.0),
    **dict.fromkeys(("min", "mins", "minute", "minutes"), 1 / 60),
}

_DIGITS = r"\d{1,3}(?:[ '’.,]\d{3})+(?:[.,]\d+)?|\d*[.,]?\d+(?:e[+-]?\d{1,3})?"
_NUMBER = re.compile(
    rf"(?P<sign>[+\-−–]?)(?P<money>[$£€¥]?) ?(?P<digits>{_DIGITS})(?P<minus>-?)"
    r"(?: ?(?:/|out of) ?(?P<top>\d+))? ?(?P<unit>[%$£€¥°]?[^\W\d_]{0,12})"
)
_DURATION = re.compile(r"(\d{1,3})(?::| ?h(?:rs?|ours?)? ?)([0-5]?\d)(?::([0-5]\d)| ?m(?:ins?|inutes?)?)?")
_EITHER_WAY = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_LONGEST = 60


class Quantity(NamedTuple):
    value: float
    unit: str = ""
    top: float | None = None  # the 10 of 7/10


def _match(cell: str) -> re.Match[str] | None:
    return _NUMBER.fullmatch(re.sub(r"^\((.*)\)$", r"-\1", plain(cell))) if len(cell) <= _LONGEST else None


def _comma_is_decimal(digits: str) -> bool | None:
    """What these digits show about the decimal mark, if anything."""
    marks: list[str] = re.findall("[.,]", digits)
    if not marks or _EITHER_WAY.fullmatch(digits):
        return None
    return (marks[-1] == ",") == (marks.count(marks[-1]) == 1)


class Numbers:
    """Reads the numbers of one file, in which `1,234` and `1.234` mean what its other numbers show."""

    def __init__(self, cells: Iterable[str] = (), decimal_comma: bool | None = None, separator: str = ",") -> None:
        digits = sorted(found["digits"] for found in map(_match, set(cells)) if found)
        shows = {_comma_is_decimal(number) for number in digits} - {None}
        doubtful = next(filter(_EITHER_WAY.fullmatch, digits), None)
        self.question: Question | None = None
        if decimal_comma is None and len(shows) == 1:
            decimal_comma = shows.pop()
        # Programs that write decimal commas do not part cells with commas, and xlsx stores numbers as numbers.
        if decimal_comma is None and doubtful and (shows or separator not in (",", "")):
            self.question = Question(
                "decimal_comma", f"In numbers such as {shown(doubtful)}, is the decimal mark a comma or a point?"
            )
        self._decimal_comma = bool(decimal_comma)

    def find(self, cell: str) -> Quantity | None:
        """The number in a cell, if it holds one. Durations and times of day come as hours."""
        if found := _match(cell):
            if found["unit"] not in ("am", "pm"):
                return self._quantity(found)
        elif timed := _DURATION.fullmatch(plain(cell)):
            return Quantity(round(int(timed[1]) + int(timed[2]) / 60 + int(timed[3] or 0) / 3600, 4), "h")
        if re.fullmatch(r"(0?\d|1[0-2])(:[0-5]\d){0,2} ?[ap]\.?m", plain(cell)) and (time := read_time(cell)):
            return Quantity(round(time.hour + time.minute / 60, 4), "h")
        return None

    def read(self, cell: str) -> float | None:
        """A plain number, or None for a cell that says that there is none."""
        if plain(cell) in MISSING:
            return None
        if (found := self.find(cell)) is None or found.unit or found.top:
            raise InvalidInputError(f"{shown(cell)} is not a number.")
        return found.value

    def _quantity(self, found: re.Match[str]) -> Quantity | None:
        comma = _comma_is_decimal(found["digits"])
        grouping = "." if (self._decimal_comma if comma is None else comma) else ","
        try:
            value = float(re.sub(f"[ '’{grouping}]", "", found["digits"]).replace(",", "."))
        except ValueError:
            return None
        negative = found["minus"] or found["sign"] not in ("", "+")
        top = float(found["top"]) if found["top"] else None
        return Quantity(-value if negative and value else value, found["money"] or found["unit"], top)

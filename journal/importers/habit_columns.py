"""A spreadsheet's column of ticks or amounts, as a habit."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from journal.errors import InvalidInputError
from journal.importers.columns import bare
from journal.importers.numbers import HOURS, Numbers
from journal.importers.parsed import ParsedFile, shown
from journal.importers.tables import plain
from journal.importers.ticks import TICKS
from journal.model.episode import Action
from journal.model.sheet import rearm
from journal.model.text import MAX_NAME

_BRACKETED = re.compile(r"(.+?)\s*[(\[（]([^()\[\]（）]{1,30})[)\]）]")
_YES_OR_NO = re.compile(r"[(\[](y/n|yes/no|[01] ?[/-] ?[01]|x)[)\]]")
_RATED = re.compile(r"\d ?(-|–|to) ?\d|/ ?\d|out of")
_UNITS = {*HOURS, "km", "mi", "miles", "cups", "glasses", "pages", "units", "drinks", "l", "ml", "g", "kg"}


class HabitColumn:
    """Reads the cells of one such column. A column that rates something, such as `Pain (0-10)`, is an outcome."""

    def __init__(self, header: str, cells: Sequence[str], numbers: Numbers, parsed: ParsedFile) -> None:
        self._header, self._parsed = header, parsed
        self._found = {cell: numbers.find(cell) for cell in dict.fromkeys(cells)}
        quantities = [quantity for quantity in self._found.values() if quantity]
        name, aside = _split(header, parsed.columns)
        yes_or_no = bool(_YES_OR_NO.search(plain(header)))
        self._rated = not yes_or_no and (bool(_RATED.search(plain(aside))) or any(one.top for one in quantities))
        measured = self._rated or plain(aside) in _UNITS
        self._ticks = not measured and all(one.value in (0, 1) and not one.unit for one in quantities)
        written = Counter(one.unit for one in quantities if one.unit).most_common(1)
        self._unit = plain(aside) if plain(aside) in HOURS or not written else written[0][0]
        if self._ticks:  # "Run (km)" is Run in km, but "Run (morning)" is a habit of its own
            self._habit = parsed.habit(name if yes_or_no else rearm(header)[:MAX_NAME])
        else:
            self._habit = parsed.habit(name, unit=aside or self._unit, kind="outcome" if self._rated else "choice")

    def read(self, cell: str) -> Action | None:
        quantity = self._found[cell]
        if quantity is None:
            if (done := TICKS.get(plain(cell))) is None:
                raise InvalidInputError(f"{shown(cell)} under {shown(self._header)} is neither a tick nor an amount.")
            return self._parsed.action(self._habit.name) if done else None
        amount = quantity.value
        if quantity.unit and quantity.unit.removesuffix("s") != self._unit.removesuffix("s"):
            if quantity.unit not in HOURS or self._unit not in HOURS:
                raise InvalidInputError(f"{shown(cell)} under {shown(self._header)} is not in {self._unit}.")
            amount = round(amount * HOURS[quantity.unit] / HOURS[self._unit], 2)
        if not amount and not self._rated:
            return None
        return self._parsed.action(self._habit.name, None if self._ticks else amount)


def _split(header: str, headers: Iterable[str]) -> tuple[str, str]:
    """A habit's name, and what its header has in brackets. That stays in the name if it tells two columns apart."""
    name = rearm(header)[:MAX_NAME]
    if not (found := _BRACKETED.fullmatch(name)):
        return name, ""
    return name if sum(bare(other) == bare(header) for other in headers) > 1 else found[1], found[2]

"""Turning a spreadsheet's ratings, on whatever scale, into rewards."""

import re
from collections.abc import Sequence

from journal.errors import InvalidInputError
from journal.importers.columns import bare, is_mood
from journal.importers.moods import STOCK, Moods, mood_key, stock_rewards
from journal.importers.numbers import MISSING, Numbers
from journal.importers.parsed import ParsedFile, shown
from journal.importers.questions import Answers, Question
from journal.importers.tables import plain
from journal.model.episode import BEST, WORST

_END = r"([+-]?\d{1,4})"
_RANGE = re.compile(rf"(?<![\d.]){_END}(?:\s*(?:-|to|\.\.+|…|bis|à|a|~|_)\s*| ){_END}(?!\d)")
_LABELLED = re.compile(rf"{_END}\s*(?:=|is|being)\s*(?:very |the )?([a-z]+)")
_GOOD = {"best", "great", "good", "high", "highest", "happy", "excellent", "amazing", "rad"}
_BAD = {"worst", "awful", "bad", "low", "lowest", "sad", "terrible", "poor"}


def named_scale(header: str) -> tuple[float, float] | None:
    """The worst and the best rating, if a header such as `Mood (1-5)` or `Day (1=best, 5=worst)` gives both."""
    text = re.sub("[−–—]", "-", plain(header))
    labels = [(float(number), word) for number, word in _LABELLED.findall(text)]
    found = _RANGE.search(text)
    ends = [float(end) for end in found.groups()] if found else [number for number, _ in labels]
    if len(set(ends)) < 2:
        return None
    low, high = min(ends), max(ends)
    for number, word in labels:
        if number in (low, high) and word in _GOOD | _BAD:
            return (low, high) if (number == high) == (word in _GOOD) else (high, low)
    if re.search(r"low(er)? (is|=) (better|best|good)", text):
        return high, low
    return (low, high) if is_mood(header) and not labels and ends[0] == low else None


class Ratings:
    """Reads one column of ratings: numbers on a scale, or else mood names."""

    def __init__(
        self, header: str, cells: Sequence[str], numbers: Numbers, parsed: ParsedFile, answers: Answers
    ) -> None:
        self._numbers, self._parsed = numbers, parsed
        filled = [cell for cell in cells if plain(cell) not in MISSING]
        found = [quantity for quantity in map(numbers.find, filled) if quantity]
        self._moods = self._scale = None
        if len(found) < len(filled) / 2:
            # "Good" is +1 among Daylio's five. Beside other words it could be anything.
            stock = set(map(mood_key, filled)) <= set(STOCK)
            self._moods = Moods(parsed, answers, stock_rewards(()) if stock else {})
            return
        values = [quantity.value for quantity in found] or [0]
        self._scale = answers.scale or named_scale(header) or _implied(header, values, {one.top for one in found})
        if self._scale is None:
            used = f"{shown(header)} has ratings from {min(values):g} to {max(values):g}."
            parsed.ask(Question("scale", f"{used} What are the worst and the best that its scale allows?"))
        elif not 0 < abs(self._scale[0] - self._scale[1]) < float("inf"):
            raise InvalidInputError("The worst and the best rating must be two different numbers.")

    def read(self, cell: str) -> float | None:
        if plain(cell) in MISSING:
            return None
        if self._moods:
            return self._moods.read(cell)
        if (found := self._numbers.find(cell)) is None or found.unit == "h":
            raise InvalidInputError(f"The rating {shown(cell)} is not a number.")
        if self._scale is None:
            return None
        worst, best = self._scale
        share = (found.value - worst) / (best - worst)
        if not 0 <= share <= 1 or found.top not in (None, max(worst, best)):
            raise InvalidInputError(f"The rating {shown(cell)} is off the scale of {worst:g} to {best:g}.")
        reward = round(WORST + share * (BEST - WORST), 6)
        self._parsed.ratings[f"{found.value:g}", reward] += 1
        return reward

    def ask(self) -> None:
        if self._moods:
            self._moods.ask()


def _implied(header: str, values: Sequence[float], tops: set[float | None]) -> tuple[float, float] | None:
    """Our own scale under our own word for it, or marks "out of" something: from 1, unless a 0 was given."""
    if plain(header) == "reward" and max(map(abs, values)) <= BEST:
        return WORST, BEST
    stated = re.search(r"(?:/|out of)\s*(\d{1,3})\b", plain(header))
    top = float(stated[1]) if stated else next(iter(tops)) if len(tops) == 1 else None
    if top and top > 1 and is_mood(bare(header)):
        return (0 if min(values) < 1 or top == 100 else 1), top
    return None

"""Dates and times as people and apps spell them. Day or month first is settled for a whole column, never by row."""

import datetime as dt
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from itertools import zip_longest

from journal.errors import InvalidInputError
from journal.importers.parsed import shown
from journal.importers.questions import Question
from journal.importers.tables import plain
from journal.model.text import fold

_LANGUAGES = (
    "en", "de", "fr", "es", "it", "pt", "nl", "pl", "cs", "sk", "sv", "da", "nb", "fi", "hu", "ro", "tr", "ru", "uk",
    "el", "hr", "sl", "sr", "bg", "lt", "lv", "et", "ca", "id", "ms", "he", "ar", "hi", "th",
)  # fmt: skip
_CLOCK = r"(\d{1,2})(?::(\d\d)(?::(\d\d)(?:[.,]\d+)?)?|(?=\s?[ap]\.?\s?m\b))\s?(?:([ap])\.?\s?m\b\.?)?"
_TIME = re.compile(rf"(?<![\d:])(?:(?<=\d)t)?{_CLOCK}\s?(?:z\b|utc|gmt)?(?:[+-]\d\d(?::?\d\d)?$)?")
_HALF_DAYS = {
    **dict.fromkeys(("上午", "午前", "오전", "vorm", "π.μ", "ص", "öö"), "am"),
    **dict.fromkeys(("下午", "午後", "오후", "nachm", "μ.μ", "م", "ös"), "pm"),
}
_WORD = re.compile(r"[^\d\s.,/()\-]+")
_ORDINAL = re.compile(r"(?<=\d)(?:st|nd|rd|th|er)\b")
_SERIAL_ZERO = dt.datetime(1899, 12, 30)  # spreadsheets count days from here
_LONGEST = 80


def read_time(cell: str) -> dt.time | None:
    """A time of day, or None for an empty cell."""
    text = plain(cell)
    if not text:
        return None
    for word, half in _HALF_DAYS.items():
        if word in text:
            text = f"{text.replace(word, '').strip()} {half}"
    if re.fullmatch(r"0[.,]\d{3,}", text):  # a spreadsheet's fraction of a day
        return _serial(text).time()
    if found := _TIME.fullmatch(re.sub(r"^(\d{1,2})[.h](\d\d)\b", r"\1:\2", text).removesuffix(" uhr")):
        with suppress(ValueError):
            return _clock(found)
    raise InvalidInputError(f"{shown(cell)} is not a time of day.")


def _serial(days: str) -> dt.datetime:
    return _SERIAL_ZERO + dt.timedelta(seconds=round(float(days.replace(",", ".")) * 86400))


def _clock(found: re.Match[str]) -> dt.time:
    hour, minute, second = (int(part or 0) for part in found.groups()[:3])
    if found[4] and hour <= 12:
        hour = hour % 12 + (12 if found[4] == "p" else 0)
    return dt.time(0 if hour == 24 else hour, minute, second)


def _parts(cell: str) -> tuple[list[str], list[str], re.Match[str] | None]:
    """The numbers and the words of a date, and its time."""
    text = plain(cell[:_LONGEST])
    time = _TIME.search(text)
    text = _ORDINAL.sub("", _TIME.sub(" ", text))
    return re.findall(r"\d+", text), _WORD.findall(fold(text)), time


def looks_like_date(cell: str) -> bool:
    """Whether a cell has the shape of a date with its year. Bare numbers do not."""
    numbers, words, _ = _parts(cell)
    if len(cell) > _LONGEST or len(words) > 5 or any(len(number) > 4 for number in numbers):
        return False
    if len(numbers) == 3:
        return len(numbers[1]) <= 2 and (not words or any(len(number) == 4 for number in numbers))
    return len(numbers) == 2 and any(
        word in _months(language) for language in (_LANGUAGES if len(numbers[1]) == 4 else ("en",)) for word in words
    )


@cache
def _months(language: str) -> dict[str, int]:
    from babel import Locale

    names = {
        fold(name).strip(".").split()[-1]: number
        for context in ("format", "stand-alone")
        for width in ("wide", "abbreviated")
        for number, name in Locale(language).months[context][width].items()
    }
    short = Counter(name[:3] for name in {name[:3] + str(number) for name, number in names.items()})
    return {name[:3]: number for name, number in names.items() if short[name[:3]] == 1} | names | {"sept": 9}


def _months_for(cells: Iterable[list[str]]) -> dict[str, int]:
    """The month names of the one language that reads the most cells. `listopad` differs between two of them."""
    worded = {tuple(words) for words in cells}
    best: tuple[int, dict[str, int]] = (0, {})
    for language in _LANGUAGES:
        if best[0] == len(worded):
            break
        months = _months(language)
        if (read := sum(any(word in months for word in words) for words in worded)) > best[0]:
            best = (read, months)
    return best[1]


class Dates:
    """Reads the dates of one column.

    `hints` are the same days as the app displayed them, such as `March 9`, which can settle day or month first.
    """

    def __init__(self, cells: Sequence[str], day_first: bool | None, hints: Sequence[str] = ()) -> None:
        pairs = [(cell, hint) for cell, hint in zip_longest(cells, hints, fillvalue="") if not _iso(cell)]
        parts = [(cell, *_parts(cell)[:2], hint) for cell, hint in pairs]
        self._months = _months_for(words for _, numbers, words, _ in parts if words and len(numbers) == 2)
        self.question: Question | None = None
        numeric = [(cell, numbers, hint) for cell, numbers, _, hint in parts if len(numbers) == 3]
        short = [(cell, [*map(int, numbers)], hint) for cell, numbers, hint in numeric if len(numbers[0]) <= 2]
        self._year_first = day_first is None and _year_comes_first([numbers for _, numbers, _ in short])
        orders = [(cell, _order(first, second, hint)) for cell, (first, second, _), hint in short if first != second]
        votes = {order for _, order in orders} - {None}
        doubtful = next((cell for cell, order in orders if order is None), "")
        if day_first is None and doubtful and len(votes) != 1:
            self.question = Question("day_first", f"In dates such as {shown(doubtful)}, is the day or the month first?")
        self._day_first = day_first if day_first is not None or len(votes) != 1 else next(iter(votes))

    def read(self, cell: str) -> tuple[dt.date, dt.time | None]:
        """The day and any time, as written: an offset from UTC does not move them."""
        if not cell.strip():
            raise InvalidInputError("There is no date.")
        with suppress(ValueError, OverflowError):
            if _iso(cell):
                return dt.date.fromisoformat(cell), None
            if re.fullmatch(r"\d{5}([.,]\d+)?", plain(cell)):
                moment = _serial(plain(cell))
                return moment.date(), moment.time() if moment.time() != dt.time() else None
            numbers, words, time = _parts(cell)
            if len(cell) <= _LONGEST:
                return self._day(numbers, words), _clock(time) if time else None
        raise InvalidInputError(f"{shown(cell)} is not a date with a day, a month and a year.")

    def _day(self, numbers: list[str], words: list[str]) -> dt.date:
        # The last name counts, because a weekday in front can look like a month: "mar. 4 févr."
        named = [self._months[word] for word in words if word in self._months][-1:]
        if len(numbers) == 1 and len(numbers[0]) == 8:
            return dt.date.fromisoformat(numbers[0])
        if len(numbers) == 2 and named:
            day, year = numbers[::-1] if len(numbers[0]) == 4 else numbers
            return dt.date(_year(year), named[0], int(day))
        first, second, third = numbers
        if len(first) == 4 or self._year_first:
            return dt.date(_year(first), int(second), int(third))
        day_first = int(first) > 12 if self._day_first is None else self._day_first
        day, month = (first, second) if day_first else (second, first)
        return dt.date(_year(third), int(month), int(day))


def _order(first: int, second: int, hint: str) -> bool | None:
    """Whether a date's first two numbers, or else its hint, show the day to be first. None if nothing shows."""
    if min(first, second) <= 12 < max(first, second) <= 31:
        return first > 12
    hinted = [int(number) for number in _parts(hint)[0]]
    return hinted == [first] if hinted in ([first], [second]) else None


def _year_comes_first(dates: Sequence[list[int]]) -> bool:
    """In 25-03-04, 25-03-05 and 25-03-06 it is the day that changes, so they are not three years' 25 March."""
    could_be = all(first > 12 and second <= 12 and 1 <= third <= 31 for first, second, third in dates)
    return could_be and len({date[2] for date in dates}) > max(2, len({date[0] for date in dates}))


def _iso(cell: str) -> bool:
    return bool(re.fullmatch(r"\d{4}-\d\d-\d\d", cell, re.ASCII))


def _year(digits: str) -> int:
    return dt.datetime.strptime(digits, "%y").year if len(digits) == 2 else int(digits)

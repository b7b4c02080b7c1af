"""How large a file may be. Thirty years of three entries and a photo a day is 33,000 entries and 11,000 photos."""

from dataclasses import dataclass

from journal.errors import InvalidInputError

MB = 1_000_000


class LimitError(InvalidInputError):
    """A file is past one of the stated limits."""


@dataclass(frozen=True, slots=True)
class Limit:
    """The most there may be of something."""

    most: int
    of: str
    per: int = 1  # what `of` counts in: a million for megabytes

    def check(self, count: float) -> None:
        if count > self.most * self.per:
            raise LimitError(f"This file is too large to import. The limit is {self}.")

    def __str__(self) -> str:
        return f"{self.most:,} {self.of}"


ARCHIVE = Limit(100, "GB for a zip, packed or unpacked", 1000 * MB)
MEMBERS = Limit(200_000, "files in a zip or folder")
LISTING = Limit(32, "MB for a zip's list of files", MB)
SWELLING = Limit(200, "times its packed size for a file of over 20 MB in a zip")
SWELLING_FROM = 20 * MB
JSON = Limit(300, "MB of JSON", MB)
TEXT = Limit(120, "MB of CSV, sheets or text", MB)
PHOTO = Limit(100, "MB for a photo", MB)
ROWS = Limit(250_000, "rows or entries")
CHECKMARKS = Limit(2_000_000, "rows in all of a Loop export")
COLUMNS = Limit(2_000, "columns")
CELLS = Limit(12_000_000, "cells, or values in Hindsight's JSON")
VALUES = Limit(6_000_000, "values in another app's JSON")
CONTAINERS = Limit(2_500_000, "JSON lists and objects")
HABITS = Limit(5_000, "habits")
MOODS = Limit(200, "different mood names")
ELEMENTS = Limit(4_000_000, "XML elements in a sheet")
ROW_ELEMENTS = Limit(100_000, "XML elements in a row of a sheet")
NESTING = Limit(200, "levels of nesting in JSON or XML")  # the JSON parser's own limit

"""CSV text as numbered rows of text, and a table under its header."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import NamedTuple

from journal.errors import InvalidInputError
from journal.importers import limits
from journal.importers.parsed import ParsedFile, shown
from journal.model.text import MAX_NOTE, fold, tidy_name

HEADER_WITHIN = 30  # rows from the top
_SUMMARIES = {"total", "totals", "grand total", "sum", "average", "averages", "avg", "mean", "count", "summe", "gesamt"}
_EMPTY_ROW = 10  # cells that it counts as; a sheet formatted down to its last row has a million
_SEPARATORS = ",;\t|"
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_SEPARATOR_LINE = re.compile(rf'"?sep=([{_SEPARATORS}])"?[\r\n]', re.IGNORECASE)

csv.field_size_limit(2 * MAX_NOTE)


class Row(NamedTuple):
    number: int  # as a spreadsheet program shows it
    cells: list[str]
    line: str = "Row"

    @property
    def where(self) -> str:
        return f"{self.line} {self.number}"

    def at(self, place: int | None) -> str:
        return self.cells[place] if place is not None and place < len(self.cells) else ""


@dataclass(frozen=True, slots=True)
class Grid:
    """The rows of a sheet that are not empty."""

    rows: list[Row]
    separator: str = ""  # empty for xlsx

    def turned(self) -> "Grid":
        """The same sheet with its columns as rows."""
        width = max(len(row.cells) for row in self.rows)
        turned = filled([row.at(place) for row in self.rows] for place in range(width))
        return Grid([row._replace(line="Column") for row in turned], self.separator)


@dataclass(frozen=True, slots=True)
class Table:
    """A header and the rows below it."""

    header: list[str]
    rows: list[Row]
    separator: str

    def place(self, name: str) -> int | None:
        """Where a column is, however its name is spelled."""
        return next((at for at, header in enumerate(self.header) if words(header) == words(name)), None)

    def column(self, place: int | None) -> list[str]:
        return [row.at(place) for row in self.rows]

    def check_width(self, row: Row, least: int = 0) -> None:
        """Refuse a row that is cut short or runs on past the header, since its cells may be in the wrong columns."""
        if len(row.cells) < least or any(cell.strip() for cell in row.cells[len(self.header) :]):
            raise InvalidInputError(f"The header has {len(self.header)} columns, and this row has {len(row.cells)}.")

    def remark_on_others(self, known: Iterable[str], parsed: ParsedFile) -> None:
        """Name the columns that someone has added to an app's own."""
        own = {"", *map(words, known)}
        if others := [shown(name) for name in self.header if words(name) not in own]:
            parsed.remarks.append(f"Columns that a {parsed.format} does not have are left out: {', '.join(others)}.")


def words(text: str) -> str:
    """A name without case, accents or punctuation, so that `Note_Title` is `note title`."""
    return " ".join(re.findall(r"[^\W_]+", fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text[:300]))))


def plain(cell: str) -> str:
    """A short value without full-width forms, odd spaces, case or a closing full stop."""
    return tidy_name(unicodedata.normalize("NFKC", cell).replace("\ufe0f", "")).casefold().removesuffix(".")


def table_under(grid: Grid, is_header: Callable[[set[str]], bool]) -> Table | None:
    """The table under the first row whose names pass the test."""
    for place, row in enumerate(grid.rows[:HEADER_WITHIN]):
        if is_header(set(map(words, row.cells))):
            return headed(grid, place)
    return None


def headed(grid: Grid, place: int) -> Table:
    """The table with this row as its header. Repeats of the header, as in joined files, are no entries."""
    header = grid.rows[place].cells
    rows = [row for row in grid.rows[place + 1 :] if row.cells != header]
    return Table([tidy_name(name) for name in header], rows, grid.separator)


def without_summaries(table: Table, date: int | None, parsed: ParsedFile) -> Table:
    """The table without its rows of totals or averages, which the file's remarks name."""

    def sums_up(row: Row) -> bool:
        return not re.search(r"\d", row.at(date)) and any(words(cell) in _SUMMARIES for cell in row.cells)

    if not (numbers := [str(row.number) for row in table.rows if sums_up(row)]):
        return table
    parsed.remarks.append(f"Rows of totals or averages are left out: {', '.join(numbers[:20])}.")
    return Table(table.header, [row for row in table.rows if not sums_up(row)], table.separator)


def from_csv(text: str) -> Grid:
    declared = _SEPARATOR_LINE.match(text)
    limits.CELLS.check(max(map(text.count, _SEPARATORS + "\r\n")))
    separator = declared[1] if declared else max(_SEPARATORS, key=partial(_evenness, text[:100_000]))
    return Grid(filled(_csv_rows(text, separator)), separator)


def _reader(lines: Iterable[str], separator: str, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _evenness(sample: str, separator: str) -> tuple[int, int]:
    """How many rows a separator cuts into the same number of cells, and that number."""
    rows = islice(_reader(_LINE.findall(sample), separator), 200)
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return max(((count, width) for width, count in widths.items()), default=(0, 0))


def _csv_rows(text: str, separator: str) -> Iterator[list[str]]:
    taken: list[str] = []

    def lines() -> Iterator[str]:
        for line in _LINE.finditer(text):
            taken.append(line[0])
            yield line[0] if line[0].endswith(("\n", "\r")) else f"{line[0]}\n"

    number = 1
    try:
        for cells in _reader(lines(), separator):
            # A stray quotation mark is harmless within a line. Left open, it would swallow the rows after it.
            if len(taken) > 1 or (cells and cells[-1].endswith(("\n", "\r"))):
                next(_reader(taken, separator, strict=True))
            taken.clear()
            yield cells
            number += 1
    except csv.Error:
        raise InvalidInputError(f"Row {number}: a quotation mark is never closed, or a cell is too long.") from None


def filled(rows: Iterable[Sequence[str]]) -> list[Row]:
    """The rows that hold something."""
    kept: list[Row] = []
    seen = 0
    for number, row in enumerate(rows, 1):
        seen += max(len(row), _EMPTY_ROW)
        limits.CELLS.check(seen)
        if any(cell.strip() for cell in row):
            kept.append(Row(number, list(row)))
            limits.COLUMNS.check(len(row))
            limits.ROWS.check(len(kept))
    return kept

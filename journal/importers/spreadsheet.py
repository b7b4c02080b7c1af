"""People's own spreadsheets: a date, a rating, notes, and habits as columns or as one list."""

import re
from collections import Counter

from journal.importers import columns
from journal.importers.dates import Dates, looks_like_date, read_time
from journal.importers.habit_columns import HabitColumn
from journal.importers.numbers import MISSING, Numbers
from journal.importers.parsed import ParsedFile
from journal.importers.questions import Answers, Role
from journal.importers.scales import Ratings
from journal.importers.tables import HEADER_WITHIN, Grid, Row, Table, headed, plain, without_summaries
from journal.importers.ticks import TICKS
from journal.model.episode import Episode

SOURCE = "spreadsheet"
_TITLE_ROWS = 5
_DAYS_ALONG = 5  # more dates than one entry would have


def recognise(grid: Grid) -> Table | None:
    """The table in a sheet, whether its days run down the side or along the top."""
    along = (sum(map(looks_like_date, row.cells)) for row in grid.rows[:_TITLE_ROWS])
    return _table(grid.turned() if max(along, default=0) >= _DAYS_ALONG else grid)


def _table(grid: Grid) -> Table | None:
    """The table whose header is the likeliest row above a run of dates, past any titles and export details."""
    top = grid.rows[: HEADER_WITHIN + 20]
    dated = [{at for at, cell in enumerate(row.cells) if looks_like_date(cell)} for row in top]
    for place, row in enumerate(top[:HEADER_WITHIN]):
        named = [at for at, cell in enumerate(row.cells) if columns.bare(cell) in columns.DATE_NAMES]
        below = [other.at(at) for at in named for other in top[place + 1 : place + 4]]
        alone = named and len(top) == 1
        if not dated[place] and (alone or any(looks_like_date(cell) or columns.is_serial(cell) for cell in below)):
            return _under(grid, place)
    counts = Counter(at for found in dated for at in found)
    if not counts:
        return None
    column = counts.most_common(1)[0][0]
    first = next(place for place, found in enumerate(dated) if column in found)
    if first:
        return _under(grid, max(range(first), key=lambda place: (_filled(top[place]), place)))
    return Table([""] * max(len(row.cells) for row in grid.rows), grid.rows, grid.separator)


def names_its_dates(table: Table) -> bool:
    return any(columns.bare(name) in columns.DATE_NAMES for name in table.header)


def _filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row.cells)


def _under(grid: Grid, place: int) -> Table:
    """The table under a header, with a row of units or subheadings taken into the names."""
    table = headed(grid, place)
    second = table.rows[0].cells if table.rows else []
    dates = [at for at, cell in enumerate(table.rows[1].cells if len(table.rows) > 1 else []) if looks_like_date(cell)]
    values = any(Numbers().find(cell) or TICKS.get(plain(cell)) or len(cell) > 20 for cell in second)
    if values or not dates or any(re.search(r"\d", table.rows[0].at(at)) for at in dates):
        return table
    below = [table.rows[0].at(at).strip(" ()[]") for at in range(len(table.header))]
    names = [
        f"{name} ({unit})" if name and plain(unit) not in MISSING and not name.endswith((")", "]")) else name or unit
        for name, unit in zip(table.header, below, strict=True)
    ]
    return Table(names, table.rows[1:], table.separator)


def read(table: Table, answers: Answers) -> ParsedFile:
    parsed = ParsedFile("Spreadsheet", SOURCE)
    if not table.rows:
        return parsed
    columns.assign(table, parsed, answers)
    if parsed.questions:
        return parsed
    reader = _Reader(without_summaries(table, list(parsed.columns.values()).index("date"), parsed), parsed, answers)
    for row in reader.table.rows:
        # Tick boxes and formulas are often filled down far past the last day.
        if not all(TICKS.get(plain(cell)) is False or cell.strip() == "0" for cell in row.cells):
            with parsed.row(row.where):
                parsed.add(reader.episode(row))
    if reader.ratings:
        reader.ratings.ask()
    roles = set(parsed.columns.values())
    parsed.fields = {"day", "time", *({"note", "state"} & roles), *(["reward"] if "rating" in roles else [])}
    parsed.lists_all_habits = "list" in roles
    if "habit" in roles:
        parsed.remarks.append("A blank under a habit is read as not done. A blank rating stays unrated.")
    return parsed


class _Reader:
    """Reads rows once every column has its role."""

    def __init__(self, table: Table, parsed: ParsedFile, answers: Answers) -> None:
        self.table, self._parsed = table, parsed
        self._names = list(parsed.columns)
        self._date, self._time, self._rating, self._state = (
            next(iter(self._places(role)), None) for role in ("date", "time", "rating", "state")
        )
        self._notes, self._lists = self._places("note"), self._places("list")
        self._dates = Dates(table.column(self._date), answers.day_first)
        counted = (cell for at in self._places("habit", "rating", "state") for cell in table.column(at))
        self._numbers = Numbers(counted, answers.decimal_comma, table.separator)
        parsed.ask(self._dates.question)
        parsed.ask(self._numbers.question)
        self._habits = {
            at: HabitColumn(self._names[at], table.column(at), self._numbers, parsed) for at in self._places("habit")
        }
        self.ratings = None
        if self._rating is not None:
            self.ratings = Ratings(
                self._names[self._rating], table.column(self._rating), self._numbers, parsed, answers
            )

    def _places(self, *roles: Role) -> list[int]:
        return [at for at, role in enumerate(self._parsed.columns.values()) if role in roles]

    def episode(self, row: Row) -> Episode:
        self.table.check_width(row)
        day, time = self._dates.read(row.at(self._date))
        time = time if plain(row.at(self._time)) in MISSING else read_time(row.at(self._time))
        ticked = [action for at, habit in self._habits.items() if (action := habit.read(row.at(at)))]
        listed = [self._parsed.action(name) for at in self._lists for name in _listed(row.at(at))]
        notes = [
            text if columns.is_note(self._names[at]) or len(self._notes) == 1 else f"{self._names[at]}: {text}"
            for at in self._notes
            if (text := row.at(at).strip().replace("\r\n", "\n"))
        ]
        return Episode(
            day,
            self.ratings.read(row.at(self._rating)) if self.ratings else None,
            "\n\n".join(notes),
            tuple(dict.fromkeys([*ticked, *listed])),
            self._numbers.read(row.at(self._state)),
            time,
        )


def _listed(cell: str) -> list[str]:
    """The names in a list. Commas part them only if nothing stronger does."""
    names = re.split(r"[|;\n；]" if re.search(r"[|;\n；]", cell) else "[,，、]", cell)
    return [name for name in names if plain(name) not in MISSING]

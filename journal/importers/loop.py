"""Loop Habit Tracker's CSV zip. Each day becomes an unrated episode, which shares its day with any rated ones."""

import datetime as dt
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from journal.errors import InvalidInputError
from journal.importers import limits
from journal.importers.dates import Dates
from journal.importers.files import File, read_text
from journal.importers.parsed import ParsedFile, Problem, shown
from journal.importers.questions import Answers
from journal.importers.tables import Grid, Table, from_csv, plain, table_under
from journal.importers.ticks import TICKS
from journal.model.episode import Action, Episode

HABITS = "habits.csv"
_CHECKMARKS = "checkmarks.csv"
_ABOUT = ("position", "name", "type", "unit", "archived")
_MARK = ("date", "value", "notes")
# YES_AUTO is not done: Loop fills it in on days when the habit's frequency was met already.
_CODES = {"unknown": -1, "no": 0, "yes_auto": 1, "yes_manual": 2, "skip": 3}
_THOUSANDTHS = 1000  # amounts are stored times this


@dataclass(slots=True)
class _Day:
    actions: list[Action] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def refuse_part(grid: Grid) -> None:
    """One file of an export would be misread as a spreadsheet, since its numbers are codes."""
    cells = {cell for row in grid.rows[:200] for cell in row.cells}
    header = grid.rows[0].cells if grid.rows else []
    combined = header[:1] == ["Date"] and header[-1:] == [""] and {"-1", "2"} <= cells
    coded = all(set(row.cells[1:]) <= {"-1", "0", "1", "2", "3", ""} for row in grid.rows[1:200])
    if cells & {"YES_MANUAL", "YES_AUTO"} or header[:2] == ["Position", "Name"] or (combined and coded):
        raise InvalidInputError("This is one part of a Loop Habit Tracker export. Import the whole zip or folder.")


def read(habits: File, files: Sequence[File], answers: Answers) -> ParsedFile:
    # Loop can export one habit alone, so an export says nothing of the habits that it lacks.
    parsed = ParsedFile("Loop Habit Tracker", "loop", fields={"day", "note"}, lists_all_habits=False, by_habit=True)
    limits.TEXT.check(sum(file.size for file in files if file.name in (HABITS, _CHECKMARKS)))
    listed = table_under(_grid(habits, answers), lambda names: {"position", "name"} <= names)
    if listed is None:
        raise InvalidInputError("Habits.csv has no Position and Name columns, so this is not a Loop export.")
    limits.HABITS.check(len(listed.rows))
    marks = dict(_checkmarks(habits, files, answers))
    written = {cell: None for _, table in marks.values() for cell in table.column(table.place("date"))}
    dates = Dates(list(written), answers.day_first)
    parsed.ask(dates.question)
    days: defaultdict[dt.date, _Day] = defaultdict(_Day)
    for row in listed.rows:
        with parsed.row(f"{row.where} of Habits.csv"):
            about = {name: row.at(listed.place(name)).strip() for name in _ABOUT}
            if (found := marks.pop(_position(about["position"]), None)) is None:
                raise InvalidInputError(f"The folder of {shown(about['name'])} is missing.")
            listed.check_width(row)
            _read_habit(parsed, about, *found, dates, days)
    parsed.problems += [Problem(shown(file), "Its habit is not in Habits.csv.") for file, _ in marks.values()]
    for date, day in sorted(days.items()):
        with parsed.row(str(date)):
            parsed.add(Episode(date, None, "\n".join(dict.fromkeys(day.notes)), tuple(dict.fromkeys(day.actions))))
    parsed.remarks.append("Loop has no ratings. Its habits count on the days that you rate here or in another import.")
    return parsed


def _grid(file: File, answers: Answers) -> Grid:
    return from_csv(read_text(file, answers.encoding))


def _position(text: str) -> str:
    """The number that a habit has in the list, and that its folder's name starts with."""
    return re.split(r"[ .,]", text)[0].lstrip("0")


def _checkmarks(habits: File, files: Sequence[File], answers: Answers) -> Iterator[tuple[str, tuple[str, Table]]]:
    """Each habit's file name and table, by its position. The combined file cannot be trusted with commas in names."""
    total = 0
    for file in files:
        if file.name == _CHECKMARKS and file.path.parent != habits.path.parent:
            grid = _grid(file, answers)
            limits.CHECKMARKS.check(total := total + len(grid.rows))
            headed = table_under(grid, lambda names: {"date", "value"} <= names)
            table = headed or Table(list(_MARK), grid.rows, grid.separator)  # older exports have no header
            yield _position(file.path.parent.name), (str(file.path), table)


def _read_habit(
    parsed: ParsedFile, about: dict[str, str], file: str, table: Table, dates: Dates, days: dict[dt.date, _Day]
) -> None:
    habit = parsed.habit(about["name"], unit=about["unit"], archived=bool(TICKS.get(plain(about["archived"]))))
    date, value, notes = map(table.place, _MARK)
    marks = []
    for row in table.rows:
        with parsed.row(f"{row.where} of {shown(file)}"):
            table.check_width(row)
            code = _code(row.at(value))
            if code > _CODES["skip"] and plain(about["type"]) == "yes_no":
                raise InvalidInputError(f"{code} is an amount, but this is a yes-or-no habit.")
            marks.append((dates.read(row.at(date))[0], code, row.at(notes).strip()))
    # Older exports do not state a habit's type.
    numeric = plain(about["type"]) == "numerical" or any(code > _CODES["skip"] for _, code, _ in marks)
    for day, code, note in marks:
        found = days[day]  # even a day with nothing done, which a later import may need to take a tick back
        if numeric and code > _CODES["skip"]:
            found.actions.append(parsed.action(habit.name, code / _THOUSANDTHS))
        elif not numeric and code == _CODES["yes_manual"]:
            found.actions.append(parsed.action(habit.name))
        if note:
            found.notes.append(f"{habit.name}: {note}")


def _code(cell: str) -> int:
    try:
        return _CODES[plain(cell)] if plain(cell) in _CODES else int(cell.strip().removesuffix(".0"))
    except ValueError:
        raise InvalidInputError(f"{shown(cell)} is not one of Loop's values.") from None

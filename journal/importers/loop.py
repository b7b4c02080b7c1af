"""Loop Habit Tracker's CSV zip. Each day becomes an unrated episode, which shares its day with any rated ones."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from journal.errors import InvalidInputError
from journal.importers import limits
from journal.importers.dates import Dates
from journal.importers.files import File, read_text
from journal.importers.parsed import ParsedFile, shown
from journal.importers.questions import Answers
from journal.importers.tables import Grid, Row, Table, from_csv, plain, table_under, words
from journal.model.episode import Action, Episode

HABITS = "habits.csv"
_CHECKMARKS = "checkmarks.csv"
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
    parsed = ParsedFile("Loop Habit Tracker", "loop", fields={"day", "note"})
    limits.TEXT.check(sum(file.size for file in files if file.name in (HABITS, _CHECKMARKS)))
    listed = table_under(_grid(habits, answers), lambda names: {"position", "name"} <= names)
    if listed is None:
        raise InvalidInputError("Habits.csv has no Position and Name columns, so this is not a Loop export.")
    limits.HABITS.check(len(listed.rows))
    marks = dict(_checkmarks(habits, files, answers))
    dates = Dates(list({row.at(0): None for _, rows in marks.values() for row in rows}), answers.day_first)
    parsed.ask(dates.question)
    days: defaultdict[dt.date, _Day] = defaultdict(_Day)
    for row in listed.rows:
        with parsed.row(f"{row.where} of Habits.csv"):
            position = row.at(listed.place("position")).strip().lstrip("0")
            if position not in marks:
                raise InvalidInputError(f"The folder of {shown(row.at(listed.place('name')))} is missing.")
            _read_habit(parsed, listed, row, *marks[position], dates, days)
    for day, found in sorted(days.items()):
        with parsed.row(str(day)):
            parsed.add(Episode(day, None, "\n".join(found.notes), tuple(found.actions)))
    parsed.remarks.append(
        "Loop has no ratings. Its habits count on the days that you rate here or import from elsewhere."
    )
    return parsed


def _grid(file: File, answers: Answers) -> Grid:
    return from_csv(read_text(file, answers.encoding))


def _checkmarks(habits: File, files: Sequence[File], answers: Answers) -> Iterator[tuple[str, tuple[str, list[Row]]]]:
    """Each habit's file name and rows, by its position. The combined file cannot be trusted with commas in names."""
    total = 0
    for file in files:
        if file.name == _CHECKMARKS and file.path.parent != habits.path.parent:
            rows = [row for row in _grid(file, answers).rows if words(row.at(0)) != "date"]
            limits.CHECKMARKS.check(total := total + len(rows))
            yield file.path.parent.name.partition(" ")[0].lstrip("0"), (str(file.path), rows)


def _read_habit(
    parsed: ParsedFile, listed: Table, about: Row, file: str, rows: list[Row], dates: Dates, days: dict[dt.date, _Day]
) -> None:
    name, kind, unit, archived = (about.at(listed.place(column)) for column in ("name", "type", "unit", "archived"))
    habit = parsed.habit(name, unit=unit.strip(), archived=plain(archived) == "true")
    marks = []
    for row in rows:
        with parsed.row(f"{row.where} of {shown(file)}"):
            marks.append((dates.read(row.at(0))[0], _code(row.at(1)), row.at(2).strip()))
    # Older exports do not state a habit's type.
    numeric = plain(kind) == "numerical" if kind else any(code > _CODES["skip"] for _, code, _ in marks)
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

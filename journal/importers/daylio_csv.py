"""Daylio's CSV export, under each of its four headers or with the header removed."""

from journal.importers.dates import Dates, looks_like_date, read_time
from journal.importers.daylio_notes import note_text
from journal.importers.moods import Moods, stock_rewards
from journal.importers.numbers import Numbers
from journal.importers.parsed import ParsedFile
from journal.importers.questions import Answers
from journal.importers.tables import Grid, Row, Table, table_under, words
from journal.model.episode import Action, Episode

SOURCE = "daylio"
_START = ["full_date", "date", "weekday", "time", "mood", "activities"]
_HEADERS = {7: [*_START, "note"], 8: [*_START, "note_title", "note"], 9: [*_START, "scales", "note_title", "note"]}
_NUMBERS = Numbers()
_COLUMNS = ("year", *_HEADERS[9])


def recognise(grid: Grid) -> Table | None:
    table = table_under(
        grid, lambda names: {"full date", "mood"} <= names or {"date", "weekday", "mood", "activities"} <= names
    )
    if table:
        moods = table.column(table.place("mood"))
        numbered = sum(mood.strip()[:1].isdigit() for mood in moods) > len(moods) / 2
        intact = {"full date", "weekday", "activities"} <= set(map(words, table.header))
        return table if intact or not numbered else None
    first = grid.rows[0].cells if grid.rows else []
    if len(first) in _HEADERS and looks_like_date(first[0]) and ":" in first[3] and first[2].replace("-", "").isalpha():
        return Table(_HEADERS[len(first)], grid.rows, grid.separator)
    return None


def read(table: Table, answers: Answers) -> ParsedFile:
    parsed = ParsedFile("Daylio CSV", SOURCE)
    place = {name: table.place(name) for name in _COLUMNS}
    rows = [_rejoined(row, table, place["activities"]) for row in reversed(table.rows)]
    days = [row.at(place["full_date"]) or f"{row.at(place['date'])} {row.at(place['year'])}" for row in rows]
    if place["year"] is not None:  # "3月9日" has no month name to show which number is which
        days = [f"{day[-4:]} {day[:-4]}" if "月" in day or "월" in day else day for day in days]
    dates = Dates(days, answers.day_first, [row.at(place["date"]) for row in rows])
    moods = Moods(parsed, answers, stock_rewards(row.at(place["mood"]) for row in rows))
    needed = 1 + max(found or 0 for found in (place["mood"], place["activities"]))
    for row, day in zip(rows, days, strict=True):
        with parsed.row(row.where):
            table.check_width(row, needed)
            date, time = dates.read(day)
            time = read_time(row.at(place["time"])) or time
            scales = {item: _scale(parsed, item) for item in row.at(place["scales"]).split("|") if item.strip()}
            worded = [item.strip() for item, amount in scales.items() if amount is None]
            note = note_text(row.at(place["note_title"]), "\n".join([row.at(place["note"]), *worded]))
            actions = (*parsed.actions(row.at(place["activities"]).split("|")), *filter(None, scales.values()))
            parsed.add(Episode(date, moods.read(row.at(place["mood"])), note, actions, time=time))
    parsed.problems.reverse()
    parsed.ask(dates.question)
    moods.ask()
    parsed.fields -= {name for name in ("time", "note") if place[name] is None}
    parsed.lists_all_habits = place["activities"] is not None
    table.remark_on_others(_COLUMNS, parsed)
    return parsed


def _rejoined(row: Row, table: Table, activities: int | None) -> Row:
    """A row whose activities were written unquoted, commas and all, with that cell in one piece again."""
    extra = len(row.cells) - len(table.header)
    if extra <= 0 or activities is None or table.separator != ",":
        return row
    # A spreadsheet pads rows with empty cells; the pieces of a name are never empty.
    while extra and not row.cells[activities + extra].strip():
        extra -= 1
    end = activities + extra + 1
    return Row(row.number, [*row.cells[:activities], ", ".join(row.cells[activities:end]), *row.cells[end:]])


def _scale(parsed: ParsedFile, item: str) -> Action | None:
    """`Sleep: 6:45` is an amount. `Calm: Medium 3/5` rates something, so it is an outcome. Words join the note."""
    name, _, value = item.partition(":")
    parts = value.split()
    tails = (" ".join(parts[start:]) for start in range(min(len(parts), 12)))
    quantity = next(filter(None, map(_NUMBERS.find, tails)), None)
    if quantity is None:
        return None
    if quantity.top:
        parsed.habit(name, unit=f"out of {quantity.top:g}", kind="outcome")
    else:
        parsed.habit(name, unit=quantity.unit)
    return parsed.action(name, quantity.value)

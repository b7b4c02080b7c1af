"""CSV and xlsx that open properly in Excel, in which text is never a formula."""

import codecs
import csv
import datetime as dt
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter
from typing import IO

from journal.model.episode import Episode
from journal.model.sheet import COLUMNS, CONTINUED, disarm, join_items, number_text

Cell = str | float | bool | dt.date | dt.time | None
Rows = Iterable[Sequence[Cell]]  # the first is the header

_CELL = 16_000  # characters: Excel's limit is 32,767, and it counts an emoji as two
_WIDTHS = {"day": 12, "actions": 40, "note": 80}
_ACTIONS, _NOTE, _PEOPLE, _GOALS = map(COLUMNS.index, ("actions", "note", "people", "goals"))
_fields = attrgetter(*COLUMNS)


def episode_rows(episodes: Iterable[Episode]) -> Iterator[Sequence[Cell]]:
    yield COLUMNS
    yield from map(_row, episodes)


def _row(episode: Episode) -> list[Cell]:
    row = list(_fields(episode))
    row[_ACTIONS] = join_items((action.name, action.amount) for action in episode.actions)
    row[_PEOPLE] = join_items((person.name, person.reward) for person in episode.people)
    row[_GOALS] = join_items((goal.name, goal.reward) for goal in episode.goals)
    return row


def write_csv(rows: Rows, out: IO[bytes]) -> None:
    # Without the byte-order mark, Excel reads UTF-8 as the computer's own code page.
    text = codecs.getwriter("utf-8-sig")(out)
    usual, quoting = csv.writer(text), csv.writer(text, quoting=csv.QUOTE_ALL)
    for row in rows:
        cells = list(map(_text, row))
        # Readers skip the spaces in front of a cell that is not quoted.
        (quoting if any(cell.startswith(" ") for cell in cells) else usual).writerow(cells)


def _text(cell: Cell) -> str:
    match cell:
        case None | False | "":
            return ""
        case True:
            return "yes"
        case str():
            return disarm(cell)
        case dt.time():
            return cell.isoformat().removesuffix(":00")
        case dt.date():
            return cell.isoformat()
    return number_text(cell)


def write_xlsx(episodes: Iterable[Episode], out: IO[bytes]) -> None:
    import xlsxwriter

    # In memory, because otherwise each sheet passes through a temporary file.
    with xlsxwriter.Workbook(out, {"in_memory": True}) as book:
        sheet = book.add_worksheet("Episodes")
        bold, day, time = map(book.add_format, ({"bold": True}, {"num_format": "yyyy-mm-dd"}, {"num_format": "hh:mm"}))
        number, widest = 0, len(COLUMNS)
        for number, episode in enumerate(episodes, 1):
            row, note = _row(episode), episode.note
            row[_NOTE], *rest = [note[start : start + _CELL] for start in range(0, len(note) or 1, _CELL)]
            widest = max(widest, len(row) + len(rest))
            for place, cell in enumerate([*row, *rest]):
                if isinstance(cell, dt.date | dt.time):
                    sheet.write_datetime(number, place, cell, day if isinstance(cell, dt.date) else time)
                elif isinstance(cell, float | int) and not isinstance(cell, bool):
                    sheet.write_number(number, place, cell)
                elif isinstance(cell, str) and cell.startswith("<r>"):  # which XlsxWriter would pass on as XML
                    sheet.write_rich_string(number, place, cell[0], cell[1], cell[2:])
                elif cell:
                    sheet.write_string(number, place, "yes" if cell is True else cell)
        for place, name in enumerate([*COLUMNS, *[CONTINUED] * (widest - len(COLUMNS))]):
            sheet.write_string(0, place, name, bold)
            sheet.set_column(place, place, _WIDTHS.get(name, 10))
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, number, widest - 1)

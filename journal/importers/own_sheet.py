"""Hindsight's own CSV and xlsx exports."""

from journal.importers.dates import Dates, read_time
from journal.importers.numbers import MISSING, Numbers
from journal.importers.parsed import ParsedFile
from journal.importers.questions import Answers
from journal.importers.tables import Grid, Row, Table, plain, table_under, without_summaries
from journal.importers.ticks import read_tick
from journal.model.episode import Episode, Rating, new_id
from journal.model.sheet import COLUMNS, CONTINUED, rearm, split_items
from journal.model.transfer import FORMAT, TRACKED

_RATINGS = ("reward", "state", "hindsight")


def recognise(grid: Grid) -> Table | None:
    return table_under(grid, lambda names: {"day", "reward", "actions", "after midnight"} <= names)


def read(table: Table, answers: Answers) -> ParsedFile:
    place = {name: table.place(name) for name in COLUMNS}
    parsed = ParsedFile(f"Hindsight {'CSV' if table.separator else 'xlsx'}", FORMAT)
    parsed.fields = {name for name in TRACKED if place.get(name) is not None}
    table = without_summaries(table, place["day"], parsed)
    dates = Dates(table.column(place["day"]), answers.day_first)
    parsed.ask(dates.question)
    table.remark_on_others((*COLUMNS, CONTINUED), parsed)
    seen: set[str] = set()
    for row in table.rows:
        if all(plain(cell) in MISSING for cell in row.cells):
            continue
        with parsed.row(row.where):
            table.check_width(row)
            cells = _cells(row, table, place)
            # A row that was copied to make a new entry still has the id of the old one.
            given = cells["id"].strip() if cells["id"].strip() not in seen else ""
            episode = _episode(parsed, cells, dates, given or new_id())
            seen.add(episode.id)
            parsed.add(episode, given)
    return parsed


def _cells(row: Row, table: Table, place: dict[str, int | None]) -> dict[str, str]:
    cells = {name: rearm(row.at(at)) if table.separator else row.at(at) for name, at in place.items()}
    cells["note"] += "".join(row.at(at) for at, name in enumerate(table.header) if name == CONTINUED)
    return cells


def _episode(parsed: ParsedFile, cells: dict[str, str], dates: Dates, episode_id: str) -> Episode:
    number = Numbers().read
    reward, state, hindsight = (number(cells[name].replace(",", ".")) for name in _RATINGS)
    people, goals = (
        tuple(Rating(name, number(text)) for name, text in split_items(cells[column])) for column in ("people", "goals")
    )
    return Episode(
        dates.read(cells["day"])[0],
        reward,
        cells["note"],
        tuple(parsed.action(name, number(text)) for name, text in split_items(cells["actions"])),
        state,
        read_time(cells["time"]),
        after_midnight=read_tick(cells["after_midnight"]),
        zone=cells["zone"].strip() or None,
        people=people,
        goals=goals,
        hindsight=hindsight,
        starred=read_tick(cells["starred"]),
        muted=read_tick(cells["muted"]),
        id=episode_id,
    )

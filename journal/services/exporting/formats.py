"""The formats, and writing one of them to a stream."""

import datetime as dt
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import IO

from journal.errors import InvalidInputError
from journal.exporters import json_format, markdown, sheets, zips
from journal.model.episode import Selection
from journal.services.exporting import contents
from journal.services.exporting.contents import Request
from journal.store.database import reading


@dataclass(frozen=True, slots=True)
class Format:
    """A way to export."""

    title: str
    about: str
    file: str  # a name to suggest
    write: Callable[[Request, IO[bytes]], None]


def between(first: dt.date | None = None, last: dt.date | None = None) -> Selection:
    if first and last and first > last:
        raise InvalidInputError(f"The range ends on {last}, before it starts on {first}.")
    return Selection(first=first, last=last)


def photos_left_out(name: str, request: Request) -> str | None:
    """A warning, if this format has no room for the photos."""
    if name not in ("json", "html"):
        return None
    with reading(request.journal) as db:
        if contents.photos_fit(db, replace(request.days, binned=None if name == "json" else False)):
            return None
    megabytes = contents.EMBEDDED_PHOTOS // 10**6
    return f"The photos come to over {megabytes} MB and are left out. The archive holds them all."


def _json(request: Request, out: IO[bytes]) -> None:
    with contents.read(request, with_bin=True, embedding=True) as held:
        json_format.write(held, out)


def _archive(request: Request, out: IO[bytes]) -> None:
    with contents.read(request, with_bin=True) as held:
        zips.write_archive(held, out)


def _csv(request: Request, out: IO[bytes]) -> None:
    with contents.read(request) as held:
        sheets.write_csv(sheets.episode_rows(held.episodes), out)


def _xlsx(request: Request, out: IO[bytes]) -> None:
    with contents.read(request) as held:
        sheets.write_xlsx(held.episodes, out)


def _markdown(request: Request, out: IO[bytes]) -> None:
    with contents.read(request) as held:
        zips.write_files(markdown.files(held), out)


# These three load the learner when they are used, so that the others do not wait for it.
def _days(request: Request, out: IO[bytes]) -> None:
    from journal.services.exporting import learned

    sheets.write_csv(learned.day_rows(request), out)


def _values(request: Request, out: IO[bytes]) -> None:
    from journal.services.exporting import learned

    sheets.write_csv(learned.value_rows(request), out)


def _book(request: Request, out: IO[bytes]) -> None:
    from journal.exporters import book
    from journal.services.exporting import learned

    figures = learned.figures(request)
    with contents.read(request, embedding=True) as held:
        book.write(held, figures, out)


FORMATS = {
    "archive": Format("Archive", "Everything, photos included. Keep this one safe.", "hindsight.zip", _archive),
    "json": Format("JSON", "Everything in one file, for scripts.", "hindsight.json", _json),
    "html": Format("Book", "One page with charts, to read or print.", "hindsight.html", _book),
    "markdown": Format("Markdown", "A file a day, ready for Obsidian.", "hindsight-markdown.zip", _markdown),
    "xlsx": Format("Excel", "A row for each episode.", "hindsight.xlsx", _xlsx),
    "csv": Format("CSV", "A row for each episode, for any spreadsheet.", "hindsight.csv", _csv),
    "days": Format("Day table", "A row a day and a column a habit, for notebooks.", "hindsight-days.csv", _days),
    "values": Format("Habit values", "Each habit's value, interval and verdict.", "hindsight-values.csv", _values),
}

"""The formats, and writing one of them to a stream."""

import datetime as dt
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import IO

from journal.errors import InvalidInputError, StorageError
from journal.exporters import json_format, markdown, sheets, zips
from journal.model.episode import Selection
from journal.model.journal import Journal
from journal.services.exporting import contents
from journal.store import episodes
from journal.store.database import reading


@dataclass(frozen=True, slots=True)
class Format:
    """A way to export. `write` takes the journal, the days wanted and a stream."""

    title: str
    about: str
    file: str  # a name to suggest
    write: Callable[[Journal, Selection, IO[bytes]], None]


def between(first: dt.date | None = None, last: dt.date | None = None) -> Selection:
    if first and last and first > last:
        raise InvalidInputError(f"The range ends on {last}, before it starts on {first}.")
    return Selection(first=first, last=last)


def write(journal: Journal, name: str, days: Selection, out: IO[bytes]) -> None:
    try:
        FORMATS[name].write(journal, days, out)
    except StorageError as error:
        # A closed pipe or a full disk is no fault of the journal, though it happens while that is open.
        if isinstance(error.__cause__, OSError):
            raise error.__cause__ from None
        raise


def photos_left_out(journal: Journal, name: str, days: Selection) -> str | None:
    """A warning, if this format has no room for the photos."""
    with reading(journal) as db:
        if name not in ("json", "html") or contents.photos_fit(db, _with_bin(days) if name == "json" else days):
            return None
    megabytes = contents.EMBEDDED_PHOTOS // 10**6
    return f"The photos come to over {megabytes} MB and are left out. The archive holds them all."


def _with_bin(days: Selection) -> Selection:
    return replace(days, binned=None)


def _json(journal: Journal, days: Selection, out: IO[bytes]) -> None:
    with contents.read(journal, _with_bin(days), embedding=True) as held:
        json_format.write(held, out)


def _archive(journal: Journal, days: Selection, out: IO[bytes]) -> None:
    with contents.read(journal, _with_bin(days)) as held:
        zips.write_archive(held, out)


def _csv(journal: Journal, days: Selection, out: IO[bytes]) -> None:
    with reading(journal) as db:
        sheets.write_csv(sheets.episode_rows(episodes.select(db, days)), out)


def _xlsx(journal: Journal, days: Selection, out: IO[bytes]) -> None:
    with reading(journal) as db:
        sheets.write_xlsx(sheets.episode_rows(episodes.select(db, days)), out)


def _markdown(journal: Journal, days: Selection, out: IO[bytes]) -> None:
    with contents.read(journal, days) as held:
        zips.write_files(markdown.files(held), out)


# These three load the learner when they are used, so that the others do not wait for it.
def _days(journal: Journal, days: Selection, out: IO[bytes]) -> None:
    from journal.services.exporting import learned

    sheets.write_csv(learned.day_rows(journal, days), out)


def _values(journal: Journal, days: Selection, out: IO[bytes]) -> None:
    from journal.services.exporting import learned

    sheets.write_csv(learned.value_rows(journal, days), out)


def _book(journal: Journal, days: Selection, out: IO[bytes]) -> None:
    from journal.exporters import book
    from journal.services.exporting import learned

    figures = learned.figures(journal, days)
    with contents.read(journal, days, embedding=True) as held:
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

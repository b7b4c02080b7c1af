"""Taking the journal out, whole or between two days, in any format."""

import datetime as dt
import os
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO, Any

from journal.errors import InvalidInputError
from journal.exporters import json_format, sheets, zips
from journal.model.episode import Selection
from journal.model.journal import Journal
from journal.model.records import RECORDS
from journal.model.transfer import FORMAT, Contents
from journal.store import episodes, habits, imports, photos, records
from journal.store.columns import Connection
from journal.store.database import reading

# More than this would make a file that neither Hindsight nor a browser could read back.
EMBEDDED_PHOTOS = 100_000_000  # bytes


@dataclass(frozen=True, slots=True)
class Format:
    """A way to export. `write` takes the journal, the days wanted and a stream."""

    title: str
    about: str
    suffix: str
    mime: str
    write: Callable[[Journal, Selection, IO[bytes]], None]


def between(first: dt.date | None = None, last: dt.date | None = None) -> Selection:
    if first and last and first > last:
        raise InvalidInputError(f"The range ends on {last}, before it starts on {first}.")
    return Selection(first=first, last=last)


def photos_left_out(journal: Journal, name: str, days: Selection) -> str | None:
    """A warning, if this format has no room for the photos."""
    with reading(journal) as db:
        if name in ("json", "html") and not _photos_fit(db, days):
            return (
                f"The photos come to over {EMBEDDED_PHOTOS // 10**6} MB and are left out. The archive holds them all."
            )
    return None


def _photos_fit(db: Connection, days: Selection) -> bool:
    return sum(imports.photo_sizes(db, replace(days, binned=None)).values()) <= EMBEDDED_PHOTOS


@contextmanager
def contents(journal: Journal, days: Selection, embedding: bool = False) -> Iterator[Contents]:
    """One state of the journal. Episodes, origins and photos are read as they are used."""
    with reading(journal) as db:
        photo_ids = imports.photo_sizes(db, days) if not embedding or _photos_fit(db, days) else {}
        ids = imports.episode_ids(db, days) if days.first or days.last else None
        # Origins in our own exports only matter to the journal that imported them.
        origins = (origin for origin in imports.origins(db) if origin.source != FORMAT)
        yield Contents(
            records.settings(db),
            habits.everything(db),
            episodes.select(db, replace(days, binned=False)),
            episodes.select(db, replace(days, binned=True)) if days.binned is None else (),
            _records(db, days, ids),
            origins if ids is None else (origin for origin in origins if origin.episode in ids),
            imports.moods(db),
            filter(None, (photos.get(db, photo_id) for photo_id in photo_ids)),
        )


def _records(db: Connection, days: Selection, episode_ids: set[str] | None) -> dict[str, Sequence[Any]]:
    """All records; or, for a range, those about its episodes and those that begin within it."""
    found: dict[str, Sequence[Any]] = {table: records.find(db, kind) for table, kind in RECORDS.items()}
    if episode_ids is None:
        return found
    present = {"episodes": episode_ids}
    for table in RECORDS:
        links = {column: present[target] for column, target in imports.links(db, table).items() if target in present}
        found[table] = [record for record in found[table] if _belongs(record, links, days)]
        present[table] = {record.id for record in found[table]}
    return found


def _belongs(record: Any, links: dict[str, set[str]], days: Selection) -> bool:
    if linked := [getattr(record, column) in ids for column, ids in links.items() if getattr(record, column)]:
        return all(linked)
    begins = next((value for value in records.as_row(record).values() if type(value) is dt.date), None)
    return begins is None or (days.first or begins) <= begins <= (days.last or begins)


def _json(journal: Journal, days: Selection, out: IO[bytes]) -> None:
    with contents(journal, replace(days, binned=None), embedding=True) as held:
        json_format.write(held, out)


def _archive(journal: Journal, days: Selection, out: IO[bytes]) -> None:
    with contents(journal, replace(days, binned=None)) as held:
        zips.write_archive(held, out)


def _csv(journal: Journal, days: Selection, out: IO[bytes]) -> None:
    with reading(journal) as db:
        sheets.write_csv(sheets.episode_rows(episodes.select(db, days)), out)


def _xlsx(journal: Journal, days: Selection, out: IO[bytes]) -> None:
    with reading(journal) as db:
        sheets.write_xlsx(sheets.episode_rows(episodes.select(db, days)), out)


_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
FORMATS = {
    "archive": Format(
        "Archive", "Everything, with photos as files. It imports back in full.", ".zip", "application/zip", _archive
    ),
    "json": Format(
        "JSON", "Everything in one file, for scripts. It imports back in full.", ".json", "application/json", _json
    ),
    "xlsx": Format("Excel", "A row for each episode.", ".xlsx", _XLSX, _xlsx),
    "csv": Format("CSV", "A row for each episode, for any spreadsheet.", ".csv", "text/csv", _csv),
}


def save(journal: Journal, name: str, days: Selection, path: Path) -> None:
    """Export to a file that only its owner can read. An earlier file stays whole until the new one is."""
    target = path.resolve()
    if target.parent == journal.home.resolve() and target.name.startswith(journal.path.name):
        raise InvalidInputError("That file is the journal itself. Choose another name.")
    if not target.parent.is_dir():
        raise InvalidInputError(f"There is no folder {path.parent}.")
    if target.is_dir():
        raise InvalidInputError(f"{path} is a folder. Give the name of a file.")
    if path.exists() and not path.is_file():  # a pipe or a device, which must not be replaced
        with path.open("wb") as stream:
            return FORMATS[name].write(journal, days, stream)
    handle, partial = tempfile.mkstemp(dir=target.parent, prefix=".hindsight-")
    try:
        with os.fdopen(handle, "wb") as stream:
            FORMATS[name].write(journal, days, stream)
            stream.flush()
            os.fsync(handle)
        Path(partial).replace(target)
    finally:
        Path(partial).unlink(missing_ok=True)

"""Reading what an export holds."""

import datetime as dt
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from journal.model.episode import Selection
from journal.model.journal import Journal
from journal.model.progress import Progress, unwatched, watched
from journal.model.records import RECORDS
from journal.model.transfer import Contents
from journal.store import episodes, habits, imports, json_lines, photos, records
from journal.store.columns import Connection
from journal.store.database import reading

# More than this would make one file that neither Hindsight nor a browser could read back.
EMBEDDED_PHOTOS = 100_000_000  # bytes
_WRITING = "Writing episodes"


@dataclass(frozen=True, slots=True)
class Request:
    """What to export, and whom to tell how far it has got."""

    journal: Journal
    days: Selection
    progress: Progress = unwatched


def photos_fit(db: Connection, days: Selection) -> bool:
    return sum(imports.photo_sizes(db, days).values()) <= EMBEDDED_PHOTOS


@contextmanager
def read(request: Request, *, with_bin: bool = False, embedding: bool = False) -> Iterator[Contents]:
    """One state of the journal. Episodes, origins and photos are read as they are used."""
    kept, days = request.days, replace(request.days, binned=None if with_bin else False)
    with reading(request.journal) as db:
        photo_ids = imports.photo_sizes(db, days) if not embedding or photos_fit(db, days) else {}
        ids = imports.episode_ids(db, days) if days.first or days.last else None
        count = episodes.count(db, kept)
        photo = partial(photos.get, db)
        yield Contents(
            records.settings(db),
            habits.everything(db),
            watched(episodes.select(db, kept), count, _WRITING, request.progress),
            _records(db, days, ids),
            imports.moods(db),
            {
                "episodes": watched(json_lines.episodes(db, kept), count, _WRITING, request.progress),
                "bin": json_lines.episodes(db, replace(days, binned=True)),
                "origins": json_lines.origins(db, replace(days, binned=None)),
            },
            photo_ids,
            photo,
            filter(None, map(photo, watched(photo_ids, len(photo_ids), "Writing photos", request.progress))),
        )


def found_as_json(journal: Journal, selection: Selection) -> bytes:
    """A list of episodes in the export's shape, newest first."""
    with reading(journal) as db:
        return b"[%s]" % b",".join(json_lines.episodes(db, selection, newest_first=True))


def _records(db: Connection, days: Selection, episode_ids: set[str] | None) -> dict[str, Sequence[Any]]:
    """All records; or, for a range, those about its episodes and those that begin within it."""
    found: dict[str, Sequence[Any]] = {table: imports.stored(db, table) for table in RECORDS}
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

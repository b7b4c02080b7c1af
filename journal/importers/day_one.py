"""Day One's JSON export, alone or in a zip with its photos. Tags become habits, and entries stay unrated."""

import datetime as dt
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pydantic import Field

from journal.errors import InvalidInputError
from journal.importers.documents import Album, Shape, each, lower_keys
from journal.importers.files import File
from journal.importers.parsed import ParsedFile, shown
from journal.model.episode import Episode

_ONLY_MEDIA = "(An attachment in Day One.)"  # keeps the place of an entry that has nothing else
_EMBEDDED = re.compile(r"!\[[^\[\]]*\]\(dayone-moment:[\w/-]*\)\n{0,2}")
_ESCAPE_OUTSIDE_CODE = re.compile(r"(```.*?```|`[^`\n]*`)|\\([!-/:-@\[-`{-~])", re.DOTALL)


class _Photo(Shape):
    md5: str = ""
    order: int = Field(0, alias="orderinentry")


class _Entry(Shape):
    uuid: str = ""
    created: dt.datetime = Field(alias="creationdate")
    zone: str = Field("", alias="timezone")
    all_day: bool = Field(False, alias="isallday")
    text: str = ""
    starred: bool = False
    tags: list[str] = Field([])
    photos: list[_Photo] = Field([])
    videos: list[Any] = Field([])
    audios: list[Any] = Field([])
    pdfs: list[Any] = Field([], alias="pdfattachments")


def recognise(document: Any) -> bool:
    keys = lower_keys(document) if isinstance(document, dict) else {}
    if not isinstance(entries := keys.get("entries"), list):
        return False
    return "metadata" in keys or any(
        isinstance(one, dict) and "creationdate" in lower_keys(one) for one in entries[:50]
    )


def read(journals: Mapping[str, Any], files: Sequence[File]) -> ParsedFile:
    parsed = ParsedFile("Day One", "day one", fields={"day", "time", "zone", "note", "starred"})
    album = Album(files)
    for name, document in journals.items():
        for where, raw in each(lower_keys(document)["entries"], name if len(journals) > 1 else ""):
            with parsed.row(where):
                entry = _Entry.model_validate(raw)
                photos = sorted(entry.photos, key=lambda photo: photo.order)
                pictures = album.find(photo.md5 for photo in photos)
                others = len(entry.videos) + len(entry.audios) + len(entry.pdfs)
                episode = _episode(parsed, entry)
                if episode.is_blank and not pictures and (photos or others):
                    episode = replace(episode, note=_ONLY_MEDIA)
                parsed.add(episode, entry.uuid, pictures)
                album.others += others
    parsed.remarks += album.remarks()
    return parsed


def _episode(parsed: ParsedFile, entry: _Entry) -> Episode:
    moment = _local(entry)
    text = _ESCAPE_OUTSIDE_CODE.sub(lambda found: found[1] or found[2], _EMBEDDED.sub("", entry.text))
    return Episode(
        moment.date(),
        note=text.strip(),
        actions=parsed.actions(entry.tags),
        time=None if entry.all_day else moment.time().replace(second=0, microsecond=0),
        zone=getattr(moment.tzinfo, "key", None),
        starred=entry.starred,
    )


def _local(entry: _Entry) -> dt.datetime:
    """When the entry was written, on the writer's own clock."""
    name = entry.zone.strip()
    if not name or entry.created.tzinfo is None:
        return entry.created
    if offset := re.fullmatch(r"(?:GMT|UTC)([+-]\d\d:?\d\d)", name):  # what iOS calls a zone with no place
        return entry.created.astimezone(dt.datetime.strptime(offset[1], "%z").tzinfo)
    try:
        return entry.created.astimezone(ZoneInfo(name))
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise InvalidInputError(f"Its time zone {shown(name)} is unknown, so its day is too.") from None

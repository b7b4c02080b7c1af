"""Hindsight's own JSON export, alone or in an archive with its photos."""

import base64
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any

from pydantic import BaseModel, TypeAdapter

from journal.errors import InvalidInputError
from journal.importers import limits
from journal.importers.documents import each, whole
from journal.importers.files import File
from journal.importers.parsed import Extras, ParsedFile, Picture
from journal.model.episode import Episode, utc_now
from journal.model.habit import Habit
from journal.model.photo import Photo
from journal.model.records import RECORDS
from journal.model.settings import Settings
from journal.model.text import name_key, tidy_name
from journal.model.transfer import FORMAT, TRACKED, VERSION, Mood, Origin

adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)
_JPEG = b"\xff\xd8\xff"


class _Photo(BaseModel):
    id: str
    jpeg: str


class _Export(BaseModel):
    version: int
    settings: Settings = Settings()
    habits: list[Habit] = []
    episodes: list[Any]
    bin: list[Any] = []
    origins: list[Origin] = []
    moods: list[Mood] = []
    photos: list[_Photo] = []


def read(document: dict[str, Any], files: Sequence[File]) -> ParsedFile:
    if isinstance(document.get("version"), int) and document["version"] > VERSION:
        raise InvalidInputError("This export was written by a newer version of Hindsight. Please upgrade.")
    export = whole(_Export, document, "Hindsight export")
    limits.HABITS.check(len(export.habits))
    parsed = ParsedFile("Hindsight archive" if files else "Hindsight JSON", FORMAT, fields=set(TRACKED))
    parsed.habits = {name_key(habit.name): replace(habit, name=tidy_name(habit.name)) for habit in export.habits}
    jpegs = {file.path.stem: partial(file.read, limits.PHOTO) for file in files}
    jpegs |= {photo.id: partial(base64.b64decode, photo.jpeg) for photo in export.photos}
    for read_already in ("episodes", "bin", "origins"):
        document.pop(read_already, None)  # a large journal need not be in memory twice
    _read_episodes(parsed, export, jpegs)
    records = {table: _records(parsed, table, document.get(table, [])) for table in RECORDS}
    parsed.extras = Extras(export.settings, records, export.origins, export.moods)
    return parsed


def _read_episodes(parsed: ParsedFile, export: _Export, jpegs: Mapping[str, Callable[[], bytes]]) -> None:
    seen: set[str] = set()
    missing = 0
    for binned, listed in ((False, export.episodes), (True, export.bin)):
        for place, where in enumerate([where for where, _ in each(listed, "the bin" if binned else "")]):
            with parsed.row(where):
                episode: Episode = adapter(Episode).validate_python(listed[place])
                slot = episode.id if "id" in listed[place] else ""
                listed[place] = None
                if episode.id in seen:
                    raise InvalidInputError("An earlier entry has the same id.")
                _check_clocks(episode)
                seen.add(episode.id)
                pictures = tuple(
                    Picture(key, partial(_photo, key, jpegs[key])) for key in episode.photos if key in jpegs
                )
                missing += len(episode.photos) - len(pictures)
                actions = tuple(parsed.action(action.name, action.amount) for action in episode.actions)
                binned_at = episode.binned_at or (utc_now() if binned else None)
                parsed.add(replace(episode, actions=actions, photos=(), binned_at=binned_at), slot, pictures)
    if missing:
        parsed.remarks.append(f"Photos that the entries name but the file does not hold: {missing:,}.")


def _check_clocks(episode: Episode) -> None:
    if episode.time and episode.time.tzinfo:
        raise InvalidInputError("Its time is on the wall clock, and takes no offset from UTC.")
    if any(instant and not instant.tzinfo for instant in (episode.created_at, episode.binned_at)):
        raise InvalidInputError("Its created_at and binned_at need an offset from UTC.")


def _records(parsed: ParsedFile, table: str, listed: Any) -> list[Any]:
    if not isinstance(listed, list):
        raise InvalidInputError(f"This Hindsight export is damaged. {table}: This should be a list.")
    records = []
    for where, raw in each(listed, table):
        with parsed.row(where):
            records.append(adapter(RECORDS[table]).validate_python(raw))
    return records


def _photo(photo_id: str, load: Callable[[], bytes]) -> Photo:
    """A photo exactly as it was exported. Its id is its digest, which shows any damage."""
    photo = Photo(load())
    if photo.id != photo_id or not photo.data.startswith(_JPEG):
        raise InvalidInputError("It is damaged.")
    return photo

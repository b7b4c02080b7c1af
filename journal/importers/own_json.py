"""Hindsight's own JSON export, alone or in an archive with its photos."""

import base64
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import PurePosixPath
from typing import Any

from pydantic import BaseModel, TypeAdapter

from journal.errors import InvalidInputError
from journal.importers import limits
from journal.importers.documents import Album, each, whole
from journal.importers.files import File
from journal.importers.parsed import Extras, ParsedFile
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
    embedded = (File(PurePosixPath(one.id), 0, partial(base64.b64decode, one.jpeg)) for one in export.photos)
    album = Album([*files, *embedded], _photo)
    for read_already in ("episodes", "bin", "origins"):
        document.pop(read_already, None)  # a large journal need not be in memory twice
    _read_episodes(parsed, export, album)
    parsed.remarks += album.remarks()
    records = {table: _records(parsed, table, document.get(table, [])) for table in RECORDS}
    parsed.extras = Extras(export.settings, records, export.origins, export.moods)
    return parsed


def _read_episodes(parsed: ParsedFile, export: _Export, album: Album) -> None:
    seen: set[str] = set()
    for binned, listed in ((False, export.episodes), (True, export.bin)):
        waiting = deque(each(listed, "the bin" if binned else ""))
        listed.clear()  # so that each entry's JSON is freed once it is read
        while waiting:
            where, raw = waiting.popleft()
            with parsed.row(where):
                episode: Episode = adapter(Episode).validate_python(raw)
                if episode.id in seen:
                    raise InvalidInputError("An earlier episode has the same id.")
                _check_clocks(episode)
                seen.add(episode.id)
                actions = tuple(parsed.action(action.name, action.amount) for action in episode.actions)
                binned_at = episode.binned_at or (utc_now() if binned else None)
                bare = replace(episode, actions=actions, photos=(), binned_at=binned_at)
                parsed.add(bare, episode.id if "id" in raw else "", album.find(episode.photos))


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


def _photo(file: File) -> Photo:
    """A photo exactly as it was exported. Its id is its digest, which shows any damage."""
    photo = Photo(file.read(limits.PHOTO))
    if photo.id != file.path.stem or not photo.data.startswith(_JPEG):
        raise InvalidInputError("It is damaged.")
    return photo

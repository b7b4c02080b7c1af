"""Daylio's `.daylio` backup: base64 of JSON, usually in a zip with the photos."""

import base64
import datetime as dt
import re
from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel, Field

from journal.errors import InvalidInputError
from journal.importers import limits
from journal.importers.daylio_csv import SOURCE
from journal.importers.daylio_notes import note_text
from journal.importers.documents import Album, Shape, each, whole
from journal.importers.files import File, parse_json
from journal.importers.moods import STOCK, answered, mood_key
from journal.importers.parsed import ParsedFile
from journal.importers.questions import Answers
from journal.model.episode import BEST, Episode

MEMBER = "backup.daylio"
_PHOTO = 1  # the other type of asset is audio


class _Mood(Shape):
    id: int
    custom_name: str = ""
    mood_group_id: int = Field(ge=1, le=5)  # 1 is best


class _Named(Shape):
    id: int
    name: str = ""
    id_tag_group: int | None = None


class _Asset(Shape):
    id: int
    checksum: str = ""
    type: int = _PHOTO


class _Backup(BaseModel):
    entries: list[Any] = Field(alias="dayEntries")
    moods: list[_Mood] = Field([], alias="customMoods")
    tags: list[_Named] = []
    tag_groups: list[_Named] = []
    assets: list[_Asset] = []


class _Entry(Shape):
    year: int
    month: int  # from 0
    day: int
    hour: int = -1
    minute: int = -1
    mood: int | None = None
    note: str = ""
    note_title: str = ""
    tags: list[int] = Field([])
    assets: list[int] = Field([])
    starred: bool = Field(False, alias="isfavorite")


def is_encoded(start: bytes) -> bool:
    """Whether a file is base64 of something that starts with `{`."""
    return bool(re.match(rb"\s*e[wy][A-Za-z0-9+/]{18}", start))


def unwrap(encoded: bytes) -> Any:
    try:
        data = base64.b64decode(encoded)
    except ValueError:
        raise InvalidInputError("This Daylio backup is damaged or cut short. Make a new one.") from None
    return parse_json(data)


def read(document: Any, files: Sequence[File], answers: Answers) -> ParsedFile:
    parsed = ParsedFile("Daylio backup", SOURCE, mood_names=True)
    parsed.fields.add("starred")
    backup = whole(_Backup, document, "Daylio backup")
    limits.HABITS.check(len(backup.tags))
    groups = {group.id: group.name for group in backup.tag_groups}
    tags = {tag.id: tag for tag in backup.tags}
    moods = _rewards(backup.moods, answers)
    assets = {asset.id: asset for asset in backup.assets}
    album = Album(files)
    for where, raw in reversed(each(backup.entries)):
        with parsed.row(where):
            entry = _Entry.model_validate(raw)
            if unknown := [tag for tag in entry.tags if tag not in tags]:
                raise InvalidInputError(f"Its activity number {unknown[0]} is not in the backup's list.")
            if entry.mood is not None and entry.mood not in moods:
                raise InvalidInputError(f"Its mood number {entry.mood} is not in the backup's list.")
            done = [tags[tag] for tag in entry.tags if tags[tag].name.strip()]
            habits = [parsed.habit(tag.name, groups.get(tag.id_tag_group or -1, "")) for tag in done]
            mood = None if entry.mood is None else moods[entry.mood]
            episode = Episode(
                dt.date(entry.year, entry.month + 1, entry.day),
                mood[1] if mood else None,
                note_text(entry.note_title, entry.note, escaped=True),
                parsed.actions(habit.name for habit in habits),
                time=dt.time(entry.hour, entry.minute) if min(entry.hour, entry.minute) >= 0 else None,
                starred=entry.starred,
            )
            attached = [assets.get(asset, _Asset(id=asset)) for asset in entry.assets]
            album.others += sum(asset.type != _PHOTO for asset in attached)
            parsed.add(episode, pictures=album.find(asset.checksum for asset in attached if asset.type == _PHOTO))
            parsed.ratings.update([mood] if mood else [])
    parsed.problems.reverse()
    parsed.remarks += album.remarks()
    return parsed


def _rewards(moods: Sequence[_Mood], answers: Answers) -> dict[int, tuple[str, float]]:
    """Each mood's name and reward by its id. Its group gives the reward, unless I have said otherwise."""
    said = answered(answers)
    rewards = {}
    for mood in moods:
        name = mood.custom_name.strip() or STOCK[mood.mood_group_id - 1]
        rewards[mood.id] = (name, said.get(mood_key(name), float(BEST + 1 - mood.mood_group_id)))
    return rewards

"""What importers, exporters and the store hand to each other."""

import datetime as dt
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from journal.model.episode import Episode, check_rating, new_id, utc_now
from journal.model.habit import Habit
from journal.model.photo import Photo
from journal.model.settings import Settings
from journal.model.text import check_name
from journal.model.wording import counted

FORMAT, VERSION = "hindsight", 1
ARCHIVE_JOURNAL, ARCHIVE_PHOTO = "journal.json", "photos/{}.jpg"

# The fields of an episode that a later import of the same journal can update one by one.
TRACKED = (
    "day", "time", "reward", "note", "starred", "state", "hindsight", "muted",
    "after_midnight", "zone", "people", "goals", "binned_at",
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Origin:
    """How an entry looked in its file, so that a later import can tell edits made there from edits made here.

    It holds no text of the entry. It outlives its episode, emptied, so that a deleted entry does not come back.
    """

    source: str  # the app that wrote the file
    slot: str  # the entry's id there, or else its day and time, which several entries may share
    day: dt.date
    as_of: dt.date  # the last day in the file, which tells an older export from a newer one
    episode: str | None = None
    marks: tuple[str, ...] = ()  # a digest of each TRACKED field
    habits: tuple[str, ...] = ()
    amounts: tuple[float | None, ...] = ()
    pictures: tuple[str, ...] = ()
    id: str = field(default_factory=new_id)


@dataclass(frozen=True, slots=True)
class Mood:
    """The reward that I said a mood name stands for."""

    name: str
    reward: float

    def __post_init__(self) -> None:
        check_name(self.name)
        check_rating(self.reward)


@dataclass(frozen=True, slots=True)
class PastImport:
    """An import that can still be undone."""

    file: str
    format: str
    added: int
    updated: int
    at: dt.datetime = field(default_factory=utc_now)
    id: str = field(default_factory=new_id)

    @property
    def counts(self) -> str:
        added = f"{counted(self.added, 'episode')} added"
        return f"{added}, {self.updated:,} updated" if self.updated else added


@dataclass(frozen=True, slots=True)
class Contents:
    """What an export holds. The iterables stream, so each is read once."""

    settings: Settings
    habits: Sequence[Habit]
    episodes: Iterable[Episode]  # without the bin
    records: Mapping[str, Sequence[Any]]
    moods: Sequence[Mood]
    encoded: Mapping[str, Iterable[bytes]]  # the episodes, the bin and the origins, each item as JSON
    photo_ids: Collection[str]
    photo: Callable[[str], Photo | None]
    photos: Iterable[Photo]

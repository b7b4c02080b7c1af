"""The kinds of step that an import takes, and what is kept of each so that it can be undone."""

from dataclasses import dataclass
from typing import Any, TypeVar

from journal.importers.own_json import adapter
from journal.model.episode import Episode
from journal.model.habit import Kind
from journal.model.settings import Settings
from journal.model.transfer import Origin

Detail = TypeVar("Detail")

ADDED, UPDATED, HABIT, KIND = "added", "updated", "habit", "kind"
RECORD, SETTINGS, MOOD = "record", "settings", "mood"


@dataclass(frozen=True, slots=True)
class Update:
    """An episode and its origin before an import changed them, and how the import left the episode."""

    before: Episode
    origin: Origin
    after: Origin  # its pictures are photo ids


@dataclass(frozen=True, slots=True)
class AddedRecord:
    table: str
    id: str
    digest: str


@dataclass(frozen=True, slots=True)
class NewSettings:
    before: Settings
    after: Settings


@dataclass(frozen=True, slots=True)
class NewKind:
    before: Kind
    after: Kind


@dataclass(frozen=True, slots=True)
class MoodAnswer:
    name: str
    before: float | None


def pack(detail: Any) -> str:
    return adapter(type(detail)).dump_json(detail).decode()


def unpack(kind: type[Detail], text: str) -> Detail:
    detail: Detail = adapter(kind).validate_json(text)
    return detail

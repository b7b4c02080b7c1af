"""What a file leaves open, and what a person has said about it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from journal.model.habit import Kind
from journal.model.transfer import Mood

Role = Literal["date", "time", "rating", "state", "note", "list", "habit", "ignore"]
Topic = Literal["mood", "date", "rating", "scale", "day_first", "decimal_comma", "sheet"]


@dataclass(frozen=True, slots=True)
class Answers:
    """What a person has said about a file."""

    moods: tuple[Mood, ...] = ()  # a later one overrides an earlier one
    columns: Mapping[str, Role] = field(default_factory=dict)
    unrated: bool = False  # no column is the rating
    scale: tuple[float, float] | None = None  # the worst rating, then the best
    day_first: bool | None = None
    decimal_comma: bool | None = None
    sheet: str | None = None
    encoding: str | None = None
    kinds: Mapping[str, Kind] = field(default_factory=dict)
    separate: bool = False  # another journal than those imported before, so it updates none of their entries
    skip_unreadable: bool = False


@dataclass(frozen=True, slots=True)
class Question:
    """Something that the file does not settle."""

    topic: Topic
    text: str
    subject: str = ""  # the mood that is asked about
    options: tuple[str, ...] = ()

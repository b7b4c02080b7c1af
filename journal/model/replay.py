"""What replay leaves behind: reflections, lessons and the writing in reviews."""

import calendar
import datetime as dt
from dataclasses import dataclass, field
from typing import Literal

from journal.errors import InvalidInputError
from journal.model.episode import new_id
from journal.model.text import check_name, check_text

MAX_LESSON = 1000  # characters: a lesson has to fit in a note on Today

StateBand = Literal["low", "steady", "high"]
Span = Literal["week", "month", "year"]


def _check_written(text: str, what: str) -> None:
    if not text.strip():
        raise InvalidInputError(f"{what} needs a few words.")
    check_text(text, what)


@dataclass(frozen=True, slots=True)
class Reflection:
    """What I wrote on looking at an episode again."""

    episode: str
    day: dt.date
    text: str
    question: str = ""  # the prompt that it answers
    id: str = field(default_factory=new_id)

    def __post_init__(self) -> None:
        _check_written(self.text, "A reflection")
        check_text(self.question, "A question")


@dataclass(frozen=True, slots=True)
class Replay:
    """That I looked at an episode again on some day, or chose not to. It sets when the episode may return."""

    episode: str
    day: dt.date
    skipped: bool = False
    id: str = field(default_factory=new_id)


@dataclass(frozen=True, slots=True)
class Situation:
    """When a lesson applies. Exactly one field is set."""

    state: StateBand | None = None
    weekday: int | None = None  # Monday is 0
    habit: str | None = None
    person: str | None = None

    def __post_init__(self) -> None:
        if sum(part is not None for part in (self.state, self.weekday, self.habit, self.person)) != 1:
            raise InvalidInputError("A lesson needs one situation: a state, a weekday, a habit or a person.")
        if self.weekday is not None and not 0 <= self.weekday <= 6:
            raise InvalidInputError("A lesson's weekday runs from 0 (Monday) to 6 (Sunday).")
        if self.person is not None:
            check_name(self.person)

    def __str__(self) -> str:
        """What follows "When"."""
        if self.state:
            return f"I show up {self.state}"
        if self.weekday is not None:
            return f"it is {calendar.day_name[self.weekday]}"
        return f"I am with {self.person}" if self.person else f"my day includes “{self.habit}”"


@dataclass(frozen=True, slots=True)
class Lesson:
    """A change of policy: "when <situation>, I will <action>"."""

    action: str
    day: dt.date  # when it was made, or began afresh: its record counts from here
    state: StateBand | None = None
    weekday: int | None = None
    habit: str | None = None
    person: str | None = None
    shown_by: str | None = None  # a habit whose logging shows whether the lesson was followed
    by_skipping: bool = False  # it is followed by going without that habit
    episode: str | None = None  # the one that taught it
    kept_on: dt.date | None = None
    retired_on: dt.date | None = None
    id: str = field(default_factory=new_id)

    def __post_init__(self) -> None:
        _check_written(self.action, "A lesson")
        check_text(self.action, "A lesson", MAX_LESSON)
        _ = self.situation  # which checks itself

    @property
    def situation(self) -> Situation:
        return Situation(self.state, self.weekday, self.habit, self.person)

    @property
    def sentence(self) -> str:
        action = self.action.strip()
        return f"When {self.situation}, I will {action}" + ("." if action[-1].isalnum() else "")


@dataclass(frozen=True, slots=True)
class LessonCheck:
    """My own word on whether I followed a lesson on some day. It outranks what the logged habits suggest."""

    lesson: str
    day: dt.date
    followed: bool
    id: str = field(default_factory=new_id)


@dataclass(frozen=True, slots=True)
class ReviewNote:
    """What I wrote on looking back over a week, a month or a year."""

    span: Span
    day: dt.date  # the first of the period
    text: str
    id: str = field(default_factory=new_id)

    def __post_init__(self) -> None:
        _check_written(self.text, "A review")


@dataclass(frozen=True, slots=True)
class Offer:
    """A card as it was dealt. It is derived, and stored only so that the day's cards hold still."""

    episode: str
    day: dt.date
    revision: int  # of the episode that the rest describes
    painful: bool
    occasion: str
    prompt: str  # as shipped, with "{}" where the subject goes
    subject: str  # a habit or a person
    expected: float | None
    reward: float | None
    earlier: tuple[tuple[str, int, float], ...]  # a habit, how many days before it was last done, and points

    @property
    def question(self) -> str:
        return self.prompt.format(self.subject)

    @property
    def surprise(self) -> float | None:
        """The TD error."""
        return None if self.reward is None or self.expected is None else self.reward - self.expected


RECORDS: dict[str, type] = {
    "reflections": Reflection,
    "replays": Replay,
    "lessons": Lesson,
    "lesson_checks": LessonCheck,
    "review_notes": ReviewNote,
}

"""An episode: how I showed up, what I did and how rewarding it was."""

import datetime as dt
import math
import re
import secrets
from dataclasses import dataclass, field

from journal.errors import InvalidInputError
from journal.model.text import check_name, check_text

WORST, BEST = -2, 2
FIRST_DAY, LAST_DAY = dt.date(1900, 1, 1), dt.date(2199, 12, 31)
_ID = re.compile("[A-Za-z0-9-]{1,64}")  # ids become part of widget keys and file names


def new_id() -> str:
    """An opaque id for any record."""
    return secrets.token_hex(12)


def utc_now() -> dt.datetime:
    """The present instant, to the second."""
    return dt.datetime.now(dt.UTC).replace(microsecond=0)


def check_rating(rating: float | None, what: str = "A reward") -> None:
    """Refuse a rating that is off the scale. None is fine: it means unknown."""
    if rating is not None and not WORST <= rating <= BEST:
        raise InvalidInputError(f"{what} runs from {WORST} to +{BEST}, so {rating:g} is off the scale.")


@dataclass(frozen=True, slots=True)
class Action:
    """A habit done in an episode. With no amount it was simply done."""

    name: str
    amount: float | None = None

    def __post_init__(self) -> None:
        check_name(self.name)
        if self.amount is not None and not math.isfinite(self.amount):
            raise InvalidInputError(f"The amount of {self.name} must be a number.")


@dataclass(frozen=True, slots=True)
class Rating:
    """How an episode went for one person, or for one of my goals."""

    name: str
    reward: float | None = None

    def __post_init__(self) -> None:
        check_name(self.name)
        check_rating(self.reward)


@dataclass(frozen=True, slots=True)
class Episode:
    """One entry. Its day is fixed when it is entered, and never worked out again from a clock or a zone."""

    day: dt.date
    reward: float | None = None
    note: str = ""
    actions: tuple[Action, ...] = ()
    state: float | None = None
    time: dt.time | None = None  # on the wall clock
    after_midnight: bool = False  # the time falls in the night that ends this journal day
    zone: str | None = None
    people: tuple[Rating, ...] = ()
    goals: tuple[Rating, ...] = ()
    photos: tuple[str, ...] = ()  # Photo ids
    hindsight: float | None = None  # the reward as rated again later
    starred: bool = False
    muted: bool = False  # never brought back by replay, reviews or "on this day"
    binned_at: dt.datetime | None = None
    created_at: dt.datetime = field(default_factory=utc_now)
    id: str = field(default_factory=new_id)
    revision: int = field(default=0, compare=False)  # how often it has been stored; 0 if never

    def __post_init__(self) -> None:
        if not FIRST_DAY <= self.day <= LAST_DAY:
            raise InvalidInputError(f"{self.day} is outside the years {FIRST_DAY.year} to {LAST_DAY.year}.")
        if not _ID.fullmatch(self.id):
            raise InvalidInputError("An episode's id is 1 to 64 letters, digits and dashes.")
        check_rating(self.reward)
        check_rating(self.hindsight)
        check_rating(self.state, "A state")
        check_text(self.note)

    @property
    def felt(self) -> float | None:
        """The reward that counts: the one given in hindsight, if there is one."""
        return self.reward if self.hindsight is None else self.hindsight

    @property
    def is_blank(self) -> bool:
        """Whether nothing at all was entered."""
        entered = self.note.strip() or self.actions or self.people or self.goals or self.photos
        return not entered and self.reward is None and self.state is None


@dataclass(frozen=True, slots=True)
class Selection:
    """Which episodes to read. Every filter that is set must hold, and both ends of a range count."""

    text: str = ""
    habits: tuple[str, ...] = ()
    people: tuple[str, ...] = ()
    faces: tuple[int, ...] = ()  # any of these rewards, rounded
    first: dt.date | None = None
    last: dt.date | None = None
    days: tuple[dt.date, ...] | None = None
    ids: tuple[str, ...] | None = None
    starred: bool | None = None
    muted: bool | None = None
    binned: bool | None = False  # None reads the bin as well

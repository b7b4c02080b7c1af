"""What exploring leaves behind: my own ideas, my answers to suggestions, and experiments."""

import datetime as dt
import re
from dataclasses import dataclass, field
from typing import Literal, get_args

from journal.errors import InvalidInputError
from journal.model.episode import FIRST_DAY, LAST_DAY, new_id
from journal.model.text import check_name, check_text

Area = Literal["body", "mind", "people", "outdoors", "making", "food", "home", "play", "rest", "community"]
Cost = Literal["free", "cheap", "dearer"]
Effort = Literal["easy", "moderate", "a stretch"]
Company = Literal["alone", "either", "together"]
# Never tried; of uncertain or stale value; known to be good and dropped.
SuggestionKind = Literal["new", "uncertain", "dropped"]
# "withdrawn" takes back the answer before it.
Answer = Literal["accepted", "done", "put off", "refused", "withdrawn"]

MAX_DETAIL = 300
MAX_MINUTES = 24 * 60
MAX_EXPERIMENT_DAYS = 366
DO, SKIP = "D", "S"


def _check_among(what: str, value: str, options: object) -> None:
    if value not in get_args(options):
        raise InvalidInputError(f"{what} is one of: {', '.join(get_args(options))}.")


def _check_days(*days: dt.date | None) -> None:
    if any(day and not FIRST_DAY <= day <= LAST_DAY for day in days):
        raise InvalidInputError(f"A date must be in the years {FIRST_DAY.year} to {LAST_DAY.year}.")


@dataclass(frozen=True, slots=True)
class Idea:
    """Something to try, from the catalogue or of my own. Once tried, it is a habit of the same name."""

    name: str
    detail: str = ""
    area: Area = "play"
    minutes: int = 30
    cost: Cost = "free"
    effort: Effort = "easy"
    company: Company = "either"
    id: str = field(default_factory=new_id)

    def __post_init__(self) -> None:
        check_name(self.name)
        check_text(self.detail, "An idea's description", MAX_DETAIL)
        _check_among("An area", self.area, Area)
        _check_among("A cost", self.cost, Cost)
        _check_among("An effort", self.effort, Effort)
        _check_among("Company", self.company, Company)
        if not 1 <= self.minutes <= MAX_MINUTES:
            raise InvalidInputError(f"An idea takes from 1 to {MAX_MINUTES:,} minutes.")


@dataclass(frozen=True, slots=True)
class Choice:
    """One answer to a suggestion. Answers are only ever added, and the latest about an idea or a habit stands."""

    day: dt.date
    answer: Answer
    kind: SuggestionKind
    idea: str | None = None  # an Idea's id
    habit: str | None = None  # for an idea, the habit that it became
    until: dt.date | None = None  # when something that was put off may come back
    episode: str | None = None  # the episode that it became
    id: str = field(default_factory=new_id)

    def __post_init__(self) -> None:
        _check_among("An answer", self.answer, Answer)
        _check_among("A kind of suggestion", self.kind, SuggestionKind)
        _check_days(self.day, self.until)
        if self.idea is None and self.habit is None:
            raise InvalidInputError("An answer to a suggestion must name an idea or a habit.")


@dataclass(frozen=True, slots=True)
class Experiment:
    """A schedule of do and skip days, and what was promised when it was drawn. Its result is never stored."""

    habit: str
    day: dt.date  # the first
    schedule: str  # a letter a day, in pairs of blocks: one block of DO and one of SKIP, in random order
    block: int  # days
    lead_in: int  # days at the start of each block that do not count, while the block before wears off
    noise: float  # the expected sd of the difference within a pair, in points
    detectable: float  # points
    stopped: dt.date | None = None  # the first day that was not run
    id: str = field(default_factory=new_id)

    def __post_init__(self) -> None:
        _check_days(self.day, self.stopped)
        if not 0 <= self.lead_in < self.block < len(self.schedule) <= MAX_EXPERIMENT_DAYS:
            raise InvalidInputError(
                f"An experiment's blocks must fit its schedule of up to {MAX_EXPERIMENT_DAYS} days."
            )
        do, skip = DO * self.block, SKIP * self.block
        if not re.fullmatch(f"({do}{skip}|{skip}{do})+", self.schedule):
            raise InvalidInputError("An experiment's schedule must be pairs of one do block and one skip block.")
        if not (0.01 <= self.noise <= 100 and 0 < self.detectable <= 100):
            raise InvalidInputError("An experiment's noise and detectable effect must be from 0.01 to 100 points.")

    @property
    def end(self) -> dt.date:
        """The first day after it."""
        planned = self.day + dt.timedelta(len(self.schedule))
        return min(planned, self.stopped or planned)

    def assigned(self, day: dt.date) -> bool | None:
        """Whether a day is a do day. None if it lies outside the experiment."""
        return self.schedule[(day - self.day).days] == DO if self.day <= day < self.end else None


RECORDS: dict[str, type] = {"ideas": Idea, "choices": Choice, "experiments": Experiment}

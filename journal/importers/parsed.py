"""What an importer makes of a file."""

import datetime as dt
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from pydantic import ValidationError

from journal.errors import InvalidInputError
from journal.importers import limits
from journal.importers.questions import Question, Role
from journal.model.episode import Action, Episode
from journal.model.habit import Habit, Kind
from journal.model.photo import Photo
from journal.model.settings import Settings
from journal.model.text import name_key, tidy_name
from journal.model.transfer import Mood, Origin


@dataclass(frozen=True, slots=True)
class Problem:
    """A row that cannot be read."""

    where: str
    cause: str

    def __str__(self) -> str:
        return f"{self.where}: {self.cause}"


@dataclass(frozen=True, slots=True)
class Picture:
    """A picture in a file. It is read only when it is imported."""

    key: str
    load: Callable[[], Photo]


@dataclass(frozen=True, slots=True)
class Entry:
    """An episode as its file has it."""

    episode: Episode
    slot: str  # see Origin
    pictures: tuple[Picture, ...] = ()


@dataclass(frozen=True, slots=True)
class Extras:
    """What our own JSON holds besides episodes and habits."""

    settings: Settings
    records: Mapping[str, Sequence[Any]]
    origins: Sequence[Origin]
    moods: Sequence[Mood]


@dataclass(slots=True)
class ParsedFile:
    """All that was found in a file. It is complete only once it has no questions."""

    format: str
    source: str  # shared by the formats of one app, whose entries are then recognised in each other
    entries: list[Entry] = field(default_factory=list)
    habits: dict[str, Habit] = field(default_factory=dict)  # by name key
    ratings: Counter[tuple[str, float]] = field(default_factory=Counter)  # how often each label became each reward
    mood_names: bool = False  # the labels are names, whose rewards Answers can change
    columns: dict[str, Role] = field(default_factory=dict)
    guessed_encoding: bool = False
    questions: list[Question] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    # A file says nothing of a column that it lacks, so these bound what it may update.
    fields: set[str] = field(default_factory=lambda: {"day", "time", "reward", "note"})
    lists_all_habits: bool = True  # if not, it speaks only of those in `habits`
    by_habit: bool = False  # each habit is a log of its own, whose lines in a note start "Habit: "
    extras: Extras | None = None
    _actions: dict[tuple[str, float | None], Action] = field(default_factory=dict)

    def add(self, episode: Episode, slot: str = "", pictures: tuple[Picture, ...] = ()) -> None:
        limits.ROWS.check(len(self.entries) + 1)
        self.entries.append(Entry(episode, slot or f"{episode.day} {episode.time or ''}".strip(), pictures))

    def habit(self, name: str, group: str = "", unit: str = "", kind: Kind = "choice", archived: bool = False) -> Habit:
        """The habit with this name. Its first mention decides its spelling and details."""
        key = name_key(name)
        if key not in self.habits:
            limits.HABITS.check(len(self.habits) + 1)
            self.habits[key] = Habit(tidy_name(name), tidy_name(group), unit, kind, archived, fair_game=False)
        return self.habits[key]

    def action(self, name: str, amount: float | None = None) -> Action:
        if (name, amount) not in self._actions:
            self._actions[name, amount] = Action(self.habit(name).name, amount)
        return self._actions[name, amount]

    def actions(self, names: Iterable[str]) -> tuple[Action, ...]:
        """The habits that a list names, each once."""
        return tuple(dict.fromkeys(self.action(name) for name in names if name.strip()))

    def ask(self, question: Question | None) -> None:
        if question and question not in self.questions:
            self.questions.append(question)

    @contextmanager
    def row(self, where: str) -> Iterator[None]:
        """Read one row, and note it as a problem if a value in it is refused."""
        try:
            yield
        except limits.LimitError:
            raise
        except (ValueError, OverflowError) as error:
            self.problems.append(Problem(where, explain(error)))

    @property
    def span(self) -> tuple[dt.date, dt.date] | None:
        days = [entry.episode.day for entry in self.entries]
        return (min(days), max(days)) if days else None


def explain(error: Exception) -> str:
    """Why a value was refused, in a sentence."""
    if isinstance(error, ValidationError):
        first = error.errors(include_url=False, include_input=False)[0]
        place = ".".join(map(str, first["loc"]))
        return f"{place}{': ' if place else ''}{first['msg'].removeprefix('Value error, ').rstrip('.')}."
    return str(error) if isinstance(error, InvalidInputError) else f"A value cannot be used ({error})."


def shown(value: str) -> str:
    """A value from a file, short and printable, for a message."""
    text = "".join(letter if letter.isprintable() else " " for letter in value.strip()[:41])
    return f'"{text[:40]}…"' if len(text) > 40 else f'"{text}"'

"""The journal in words, day by day, for the formats that people read."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from statistics import fmean

from journal.model.episode import Episode, Rating
from journal.model.replay import Reflection
from journal.model.sheet import number_text
from journal.model.transfer import Contents
from journal.model.wording import day_name, long_day


@dataclass(frozen=True, slots=True)
class Passage:
    """An episode, ready to be read."""

    episode: Episode
    heading: str
    lists: dict[str, list[str]]  # habits, people and goals, where there are any
    photos: list[str]
    reflections: list[Reflection]


@dataclass(frozen=True, slots=True)
class Day:
    date: dt.date
    passages: list[Passage]

    @property
    def title(self) -> str:
        return day_name(self.date)

    @property
    def reward(self) -> float | None:
        """The mean of how its episodes felt."""
        felt = [passage.episode.felt for passage in self.passages if passage.episode.felt is not None]
        return round(fmean(felt), 2) if felt else None


def points(number: float) -> str:
    return f"{round(number, 2):+g}".replace("-", "−") if round(number, 2) else "0"


def days(contents: Contents) -> Iterator[Day]:
    units = {habit.name: habit.unit for habit in contents.habits}
    reflections = defaultdict(list)
    for reflection in contents.records["reflections"]:
        reflections[reflection.episode].append(reflection)

    def passage(episode: Episode) -> Passage:
        habits = [
            one.name if one.amount is None else f"{one.name} {number_text(one.amount)} {units[one.name]}".rstrip()
            for one in episode.actions
        ]
        lists = {"Did": habits, "With": list(map(_rated, episode.people)), "Goals": list(map(_rated, episode.goals))}
        photos = [photo for photo in episode.photos if photo in contents.photo_ids]
        filled = {label: items for label, items in lists.items() if items}
        return Passage(episode, _heading(episode), filled, photos, reflections.get(episode.id, []))

    for date, episodes in groupby(contents.episodes, attrgetter("day")):
        yield Day(date, list(map(passage, episodes)))


def _rated(rating: Rating) -> str:
    return rating.name if rating.reward is None else f"{rating.name} ({points(rating.reward)})"


def _heading(episode: Episode) -> str:
    parts = [
        "" if episode.time is None else f"{episode.time:%H:%M}",
        "Not rated" if episode.reward is None else f"Reward {points(episode.reward)}",
        "" if episode.hindsight is None else f"in hindsight {points(episode.hindsight)}",
        "" if episode.state is None else f"showed up at {points(episode.state)}",
        "★" if episode.starred else "",
    ]
    return " · ".join(filter(None, parts))


def lessons(contents: Contents) -> list[str]:
    return [lesson.sentence + " (retired)" * bool(lesson.retired_on) for lesson in contents.records["lessons"]]


def reviews(contents: Contents) -> list[tuple[str, str]]:
    """The title and text of each review, oldest first."""
    notes = sorted(contents.records["review_notes"], key=attrgetter("day"))
    return [(f"The {note.span} from {long_day(note.day)}", note.text) for note in notes]

"""Pixels backups, in all three shapes. A day with several scores becomes an episode for each."""

from typing import Any

from pydantic import Field

from journal.errors import InvalidInputError
from journal.importers.dates import Dates
from journal.importers.documents import Shape, lower_keys, validated
from journal.importers.parsed import ParsedFile, shown
from journal.importers.questions import Answers
from journal.model.episode import Episode

_MIDDLE = 3  # of scores from 1 to 5, where 5 is best


class _Tags(Shape):
    type: str = ""
    entries: list[str] = Field([])


class _Pixel(Shape):
    type: str = "Mood"
    scores: list[float] = Field([], max_length=100)
    mood: float | None = None
    value: float | None = None
    notes: str = ""
    tags: list[_Tags] = Field([])
    emotions: list[str] = Field([])
    starred: bool = Field(False, alias="ishighlighted")


class _Day(_Pixel):
    date: str
    entries: list[_Pixel] = Field([])


def recognise(document: list[Any]) -> bool:
    keys = {key for day in document[:50] if isinstance(day, dict) for key in lower_keys(day)}
    return not document or ("date" in keys and bool(keys & {"scores", "mood", "entries"}))


def read(document: list[Any], answers: Answers) -> ParsedFile:
    parsed = ParsedFile("Pixels", "pixels")
    parsed.fields.add("starred")
    days = validated(parsed, document, _Day)
    dates = Dates([day.date for _, day in days], answers.day_first)
    parsed.ask(dates.question)
    for where, day in days:
        with parsed.row(where):
            for episode in [one for pixel in day.entries or [day] for one in _episodes(parsed, dates, day, pixel)]:
                parsed.add(episode)
                if episode.reward is not None:
                    parsed.ratings[f"{episode.reward + _MIDDLE:g}", episode.reward] += 1
    return parsed


def _episodes(parsed: ParsedFile, dates: Dates, day: _Day, pixel: _Pixel) -> list[Episode]:
    if pixel.type.strip().lower() not in ("mood", ""):
        raise InvalidInputError(f"Its type is {shown(pixel.type)}, and only moods can be read.")
    scores = [score for score in (*pixel.scores, pixel.mood, pixel.value) if score is not None]
    if off := [score for score in scores if not 1 <= score <= 5]:
        raise InvalidInputError(f"Scores run from 1 to 5, so {off[0]:g} is off the scale.")
    tagged = [(tags.type, name) for tags in pixel.tags for name in tags.entries]
    tagged += [("Emotions", name) for name in pixel.emotions]
    habits = [parsed.habit(name, group) for group, name in tagged if name.strip()]
    actions = parsed.actions(habit.name for habit in habits)
    date, _ = dates.read(day.date)
    rewards = [score - _MIDDLE for score in scores]
    return [
        Episode(date, rewards[0] if rewards else None, pixel.notes.strip(), actions, starred=pixel.starred),
        *(Episode(date, reward) for reward in rewards[1:]),
    ]

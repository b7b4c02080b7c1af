"""What is worth pointing out in a file before it is imported."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby

from journal.config import shipped
from journal.importers.parsed import Entry
from journal.importers.tables import words
from journal.model.habit import Habit, Kind

LONG_STRETCH = 14  # logged days in a row

_WORDS: dict[Kind, str] = {
    "outcome": "depression, irritated, unmotivated, productive, sleepy, cried, crying, joy, sadness, fear, disgust, "
    "anger, happiness, anxiety, stress, energy, productivity, focus, motivation, mood, fatigue, good sleep, "
    "medium sleep, bad sleep, sleep quality, slept well, slept badly, good day, bad day",
    "circumstance": "work, school, class, commute, meeting, meetings, exam, exams, deadline, sick, ill, illness, "
    "headache, migraine, pain, period, pms, allergies, injury, doctor, holiday, vacation, weekend, day off, travel, "
    "sunny, clouds, cloudy, rain, rainy, snow, heat, storm, wind, cold, hot, weather, temperature, weight",
}
_KINDS = {word: kind for kind, listed in _WORDS.items() for word in listed.split(", ")}
_GROUPS: dict[str, Kind] = {
    **dict.fromkeys(("emotions", "emotion", "feelings", "mood", "moods", "gefuhle", "emociones"), "outcome"),
    **dict.fromkeys(("weather", "symptoms", "wetter", "meteo", "clima"), "circumstance"),
}


def likely_kinds(habits: Iterable[Habit]) -> dict[str, Kind]:
    """Habits whose name or group suggests a feeling or a circumstance rather than a choice."""
    kinds: dict[str, Kind] = {**dict.fromkeys(shipped("feelings")["names"], "outcome"), **_KINDS}
    likely = {}
    for habit in habits:
        name = words(habit.name).removeprefix("feeling ").removeprefix("felt ").removesuffix(" level")
        if habit.kind == "choice" and (kind := _GROUPS.get(words(habit.group)) or kinds.get(name)):
            likely[habit.name] = kind
    return likely


def bare_stretches(entries: Iterable[Entry]) -> list[tuple[dt.date, dt.date, int]]:
    """Long runs of rated days with no habit at all, in a file that has some: first day, last day and count."""
    active: defaultdict[dt.date, bool] = defaultdict(bool)
    for entry in entries:
        if entry.episode.actions or entry.episode.reward is not None:
            active[entry.episode.day] |= bool(entry.episode.actions)
    runs = [list(days) for did, days in groupby(sorted(active), active.__getitem__) if not did]
    return [(run[0], run[-1], len(run)) for run in runs if LONG_STRETCH <= len(run) < len(active)]

"""Replay's share of the demo. All of it is simulated, and its writing says so."""

import datetime as dt
import random
from dataclasses import replace

from journal.learning.replay.lessons import came_up
from journal.learning.replay.periods import Period
from journal.model.episode import Episode, Selection
from journal.model.journal import Journal
from journal.model.replay import Lesson, LessonCheck, Reflection, Replay, ReviewNote, Situation
from journal.store import episodes, records
from journal.store.columns import Connection
from journal.store.database import writing

_DAYS, _RATED_AGAIN, _LESSON_DAYS = 150, 18, 120
_AFTER = dt.timedelta(3)  # from an episode to its replay
_HARD = (
    (
        "Stand back far enough to see the whole day. Which part of it was all right?",
        "Simulated reflection. The afternoon, really. I had let one awkward hour speak for the whole day.",
    ),
    (
        "A friend tells you this story as their own. What is the first thing you say to them?",
        "Simulated reflection. That they sound tired, not hopeless, and that they still got the main thing done.",
    ),
)
_GOOD = (
    (
        "What was missing from this day that usually gets in the way?",
        "Simulated reflection. Hurry. Nothing was booked before ten, and the rest followed from that.",
    ),
    (
        "Which ten minutes of this would you most like to have again?",
        "Simulated reflection. The way home, the long way round, with the phone in my bag.",
    ),
)


def seed_demo(journal: Journal, today: dt.date) -> None:
    """Add reflections, second ratings, lessons and a review to a journal that has its episodes."""
    chance = random.Random(5)
    with writing(journal) as db:
        recent = list(episodes.select(db, Selection(first=today - dt.timedelta(_DAYS), last=today - _AFTER * 2)))
        _look_again(db, recent, chance)
        _learn_lessons(db, recent, today, chance)
        text = "Simulated review. The days that began slowly ended best. Next week I will keep two mornings clear."
        records.put(db, ReviewNote("week", Period.around("week", today - _AFTER).first, text))


def _look_again(db: Connection, recent: list[Episode], chance: random.Random) -> None:
    """The simulated writer is too hard on hard days, and about right on good ones."""
    for sign, writings, shifts in ((-1, _HARD, (1, 1, 1, 0)), (1, _GOOD, (0,))):
        alike = [episode for episode in recent if sign * (episode.reward or 0) >= 1]
        chosen = sorted(chance.sample(alike, min(len(alike), _RATED_AGAIN // 2)), key=lambda episode: episode.day)
        episodes.put(db, [replace(one, hindsight=(one.reward or 0) + chance.choice(shifts)) for one in chosen])
        for episode in chosen:
            records.put(db, Replay(episode.id, episode.day + _AFTER))
        for episode, (question, text) in zip(reversed(chosen), writings, strict=False):
            records.put(db, Reflection(episode.id, episode.day + _AFTER, text, question))


def _learn_lessons(db: Connection, recent: list[Episode], today: dt.date, chance: random.Random) -> None:
    since = today - dt.timedelta(_LESSON_DAYS)
    records.put(db, Lesson("go for a walk before lunch", since, weekday=today.weekday(), shown_by="Walk"))
    low = Lesson("step outside for ten minutes before deciding anything", since, state="low")
    records.put(db, low)
    for day in sorted({one.day for one in recent if one.day > since and came_up(Situation(state="low"), [one])}):
        records.put(db, LessonCheck(low.id, day, chance.random() < 0.65))

"""Lessons: making and changing them, and saying whether they were followed."""

import datetime as dt
from dataclasses import replace

from journal.errors import ConflictError, InvalidInputError
from journal.model.journal import Journal
from journal.model.replay import Lesson, LessonCheck
from journal.store import drafts, habits, records
from journal.store.columns import Connection
from journal.store.database import writing


def add(journal: Journal, lesson: Lesson) -> None:
    with writing(journal) as db:
        put_new(db, lesson)


def put_new(db: Connection, lesson: Lesson) -> None:
    """Store a lesson, unless the same one is in use already."""
    lesson = _with_known_habits(db, lesson)
    alike = records.find(db, Lesson, action=lesson.action, retired_on=None)
    if lesson.situation not in [other.situation for other in alike]:
        records.put(db, lesson)


def reword(journal: Journal, old: Lesson, new: Lesson, today: dt.date) -> None:
    """Change a lesson. New words keep its record; a new situation or a new sign of following it starts one afresh."""
    new = replace(new, id=old.id, episode=old.episode, day=old.day, kept_on=today, retired_on=old.retired_on)
    if (new.situation, new.shown_by, new.by_skipping) != (old.situation, old.shown_by, old.by_skipping):
        new = replace(new, day=today)
    _replace(journal, old, new)


def keep(journal: Journal, lesson: Lesson, today: dt.date) -> None:
    """Go on with a lesson. One retired on an earlier day starts afresh, so the pause is not held against it."""
    paused = lesson.retired_on is not None and lesson.retired_on < today
    _replace(journal, lesson, replace(lesson, kept_on=today, retired_on=None, day=today if paused else lesson.day))


def retire(journal: Journal, lesson: Lesson, today: dt.date) -> None:
    _replace(journal, lesson, replace(lesson, retired_on=today))


def delete(journal: Journal, lesson: Lesson) -> None:
    with writing(journal) as db:
        records.delete(db, Lesson, lesson.id)
        drafts.drop_about(db, (lesson.id,))


def check(journal: Journal, lesson: Lesson, day: dt.date, followed: bool) -> None:
    """Say whether a lesson was followed on a day, in place of anything said before."""
    with writing(journal) as db:
        if not records.find(db, Lesson, id=lesson.id):
            raise InvalidInputError("That lesson is no longer in the journal.")
        earlier = records.find(db, LessonCheck, lesson=lesson.id, day=day) or [LessonCheck(lesson.id, day, followed)]
        records.put(db, replace(earlier[-1], followed=followed))


def _replace(journal: Journal, old: Lesson, new: Lesson) -> None:
    with writing(journal) as db:
        if records.find(db, Lesson, id=old.id) not in ([old], [new]):
            raise ConflictError("This lesson was changed somewhere else while you were looking at it.")
        records.put(db, _with_known_habits(db, new))


def _with_known_habits(db: Connection, lesson: Lesson) -> Lesson:
    def spelled(name: str | None) -> str | None:
        if name is None:
            return None
        if habit := habits.named(db, name):
            return habit.name
        raise InvalidInputError(f"There is no habit called {name}.")

    return replace(lesson, habit=spelled(lesson.habit), shown_by=spelled(lesson.shown_by))

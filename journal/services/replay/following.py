"""Following lessons: which have come up today, and how each has gone."""

import datetime as dt

from journal.learning.replay.lessons import TrackRecord, came_up, track
from journal.model.episode import Episode, Selection
from journal.model.journal import Journal
from journal.model.replay import Lesson, LessonCheck, Situation
from journal.services import history
from journal.store import episodes, records
from journal.store.database import reading


def due(journal: Journal, today: dt.date, unsaved: Episode | None = None) -> list[Lesson]:
    """Lessons whose situation has come up today and that are still open. Those that wait for a weekday come last."""
    with reading(journal) as db:
        in_use = records.find(db, Lesson, retired_on=None)
        if not in_use:
            return []
        answered = {one.lesson for one in records.find(db, LessonCheck, day=today)}
        saved = list(episodes.select(db, Selection(days=(today,))))
    so_far = [Episode(today), *saved, *([unsaved] if unsaved and unsaved.day == today else [])]
    found = [
        lesson
        for lesson in reversed(in_use)
        if lesson.id not in answered
        and came_up(lesson.situation, so_far)
        and not (lesson.shown_by and came_up(Situation(habit=lesson.shown_by), saved))
    ]
    return sorted(found, key=lambda lesson: lesson.weekday is not None)


def track_records(journal: Journal, today: dt.date) -> list[TrackRecord]:
    """Every lesson with its record, newest first."""
    with reading(journal) as db:
        lessons = records.find(db, Lesson)
        said = {
            lesson.id: {one.day: one.followed for one in records.find(db, LessonCheck, lesson=lesson.id)}
            for lesson in lessons
        }
    if not lessons:
        return []
    current = history.load(journal)
    return [track(lesson, said[lesson.id], current, today) for lesson in reversed(lessons)]

"""The little that the form must know of lessons. It is apart from them so that the form needs no numpy."""

from journal.model.journal import Journal
from journal.model.replay import Lesson
from journal.store import records
from journal.store.database import reading


def cue_habits(journal: Journal) -> set[str]:
    """The habits that bring up a lesson, so that ticking one is worth redrawing Today for."""
    with reading(journal) as db:
        return {lesson.habit for lesson in records.find(db, Lesson, retired_on=None) if lesson.habit}

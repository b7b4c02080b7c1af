"""Finding words in lessons and reviews. Reflections are found with their episodes."""

from journal.model.journal import Journal
from journal.model.replay import Lesson, ReviewNote
from journal.model.text import fold
from journal.store import records
from journal.store.database import reading


def find(journal: Journal, text: str) -> tuple[list[Lesson], list[ReviewNote]]:
    """Those that hold every word, whatever its case or accents. Newest first."""
    words = set(fold(text).split())
    if not words:
        return [], []

    def matches(*parts: str | None) -> bool:
        folded = fold("\n".join(filter(None, parts)))
        return all(word in folded for word in words)

    with reading(journal) as db:
        lessons, notes = records.find(db, Lesson), records.find(db, ReviewNote)
    return (
        [lesson for lesson in reversed(lessons) if matches(lesson.action, lesson.habit, lesson.person)],
        sorted((note for note in notes if matches(note.text)), key=lambda note: note.day, reverse=True),
    )

"""Lessons and review writing that match a search."""

from journal.learning.replay.periods import Period
from journal.services.replay import search
from journal.ui import session
from journal.ui.parts import heading, say
from journal.ui.replay.notes import show_lesson
from journal.ui.replay.wording import period_name
from journal.ui.replay.writing import show_writing

_MOST = 10


def show_matches(text: str) -> int:
    """Draw what matches, if anything does, and say how many there are."""
    lessons, notes = search.find(session.journal(), text)
    if lessons or notes:
        heading("In your lessons and reviews", level=2)
    for lesson in lessons[:_MOST]:
        show_lesson(lesson)
    for note in notes[:_MOST]:
        show_writing(note, f"Review · {period_name(Period(note.span, note.day))}")
    if more := len(lessons[_MOST:]) + len(notes[_MOST:]):
        say(f"And {more:,} more. Add a word to narrow them down.", quiet=True)
    return len(lessons) + len(notes)

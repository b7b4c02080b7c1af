"""The Habits page: what each habit seems to be worth."""

from journal.learning.sources import FEWEST_RATED_DAYS
from journal.model.wording import counted
from journal.services import values
from journal.ui import session, waiting
from journal.ui.habits import memory, now_or_later, one_habit, overview, parts
from journal.ui.parts import tabs, title

TABS = {
    parts.OVERVIEW: overview.show,
    parts.ONE_HABIT: one_habit.show,
    parts.NOW_OR_LATER: now_or_later.show,
    parts.MEMORY: memory.show,
}

with waiting.updating():
    reading = values.read(session.journal())
    rated = int(reading.fit.diary.rated.sum())
    lead = f"Evidence from {counted(rated, 'rated day')}, not proof. One point is the step from one face to the next."
    title("Habits", lead if rated >= FEWEST_RATED_DAYS else "")
    tabs(parts.TAB, TABS, reading, kept=True)

"""The Habits page: what each habit seems to be worth."""

import streamlit as st

from journal.learning.sources import FEWEST_RATED_DAYS
from journal.services import values
from journal.ui import session
from journal.ui.habits import memory, now_or_later, one_habit, overview, parts
from journal.ui.learner import while_learning
from journal.ui.parts import title
from journal.ui.words import counted

TABS = {
    parts.OVERVIEW: overview.show,
    parts.ONE_HABIT: one_habit.show,
    parts.NOW_OR_LATER: now_or_later.show,
    parts.MEMORY: memory.show,
}

with while_learning():
    reading = values.read(session.journal())
    rated = int(reading.fit.diary.rated.sum())
    lead = f"Evidence from {counted(rated, 'rated day')}, not proof. One point is the step from one face to the next."
    title("Habits", lead if rated >= FEWEST_RATED_DAYS else "")
    for tab, show in zip(st.tabs(list(TABS), key=parts.TAB, bind="query-params"), TABS.values(), strict=True):
        if tab.open:
            with tab:
                show(reading)

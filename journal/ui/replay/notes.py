"""Replay's two notes for Today: a lesson whose situation has come up, and a quiet invitation."""

import datetime as dt
from collections.abc import Callable
from html import escape

import streamlit as st

from journal.model.replay import Lesson
from journal.services.replay import following, hand, lessons
from journal.ui import session
from journal.ui.editor import in_progress
from journal.ui.parts import attempt, say


def lesson(today: dt.date) -> Callable[[], None] | None:
    """The lesson that fits today best. Once it is answered, any other that fits takes its place."""
    due = following.due(session.journal(), today, in_progress())

    def draw() -> None:
        say("A lesson of yours" + (f" (and {len(due) - 1} more after it)" if due[1:] else ""), quiet=True)
        show_lesson(due[0])
        ask_if_followed(due[0], today)

    return draw if due else None


def invitation(today: dt.date) -> Callable[[], None] | None:
    def draw() -> None:
        st.page_link("pages/replay.py", label="Two minutes to look back? Replay an episode", icon=":material/replay:")

    return draw if hand.is_inviting(session.journal(), today) else None


def show_lesson(shown: Lesson) -> None:
    st.html(f'<p class="said lesson">{escape(shown.sentence)}</p>')


def ask_if_followed(asked: Lesson, day: dt.date) -> None:
    with st.container(horizontal=True):
        for label, followed in (("I did", True), ("Not this time", False)):
            key = f"followed-{asked.id}-{day}-{followed}"
            st.button(label, key=key, on_click=attempt, args=(lessons.check, asked, day, followed))

"""Pieces that the tabs of the Habits page share."""

from html import escape

import streamlit as st

from journal.ui.parts import scroll_up
from journal.ui.words import literal

TAB, HABIT = "habits-tab", "habits-chosen"
OVERVIEW, ONE_HABIT, NOW_OR_LATER, MEMORY = "Overview", "One habit", "Now or later", "Memory"
_JUMPED = "habits-jumped"


def open_habit(habit: str) -> None:
    """A callback that turns the page to one habit."""
    st.session_state.update({TAB: ONE_HABIT, HABIT: habit, _JUMPED: True})


def back_to_top() -> None:
    """After a jump from far down another tab, start at the top."""
    if st.session_state.pop(_JUMPED, False):
        scroll_up()


def card(key: str, habit: str, label: str, tone: str, text: str, footnote: str = "") -> None:
    """A few words about a habit. The whole card is a button that opens it."""
    with st.container(key=f"habit-card-{key}"):
        st.html(
            f'<div class="habit-card"><div class="top"><strong dir="auto">{escape(habit)}</strong>'
            f'<span class="verdict {tone}">{escape(label)}</span></div><p>{escape(text)}</p>'
            + (f'<p class="quiet">{escape(footnote)}</p>' if footnote else "")
            + "</div>"
        )
        st.button(f"Look closer at {literal(habit)}", key=f"open-{key}", on_click=open_habit, args=(habit,))


def tiles(*figures: tuple[str, str, str]) -> None:
    """A row of figures, each with its label and a note beneath."""
    cells = "".join(
        f'<div><dt>{escape(label)}</dt><dd class="figure">{escape(figure)}</dd><dd>{escape(note)}</dd></div>'
        for label, figure, note in figures
    )
    st.html(f'<dl class="habit-tiles">{cells}</dl>')

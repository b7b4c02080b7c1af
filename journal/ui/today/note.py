"""The one note that Today shows beside logging."""

import datetime as dt

import streamlit as st

from journal.ui.replay import notes as replay

# The most pressing first. Each returns what draws it, or None if it has nothing to say today.
NOTES = (replay.lesson, replay.invitation)


def show_note(today: dt.date) -> None:
    """Draw one note. The others wait behind a button, and are not even worked out until it is pressed."""
    start = st.session_state.get("note-from", 0)
    for place in (*range(start, len(NOTES)), *range(start)):
        if draw := NOTES[place](today):
            with st.container(border=True, key="note", gap="xsmall"):
                draw()
                st.button(
                    "Something else",
                    type="tertiary",
                    on_click=st.session_state.update,
                    args=({"note-from": place + 1},),
                )
            return

"""The one note that Today shows beside logging."""

import datetime as dt

import streamlit as st

from journal.ui.explore import notes as explore
from journal.ui.replay import notes as replay

# The most pressing first. Each returns what draws it, or None if it has nothing to say today.
NOTES = (replay.lesson, explore.assignment, replay.invitation, explore.suggestion)


def show_note(today: dt.date) -> None:
    """Draw one note. Any others wait behind a button."""
    waiting = {kind: draw for kind, note in enumerate(NOTES) if (draw := note(today))}
    if not waiting:
        return
    kinds = list(waiting)
    if st.session_state.get("note-kinds") != kinds:  # a lesson that has just come up must not be hidden
        st.session_state["note-kinds"], st.session_state["note-place"] = kinds, 0
    place = st.session_state["note-place"] % len(waiting)
    with st.container(border=True, key="note", gap="xsmall"):
        waiting[kinds[place]]()
        if len(waiting) > 1:
            label = f"Next note ({place + 1} of {len(waiting)})"
            st.button(
                label,
                type="tertiary",
                key="next-note",
                icon=":material/arrow_forward:",
                icon_position="right",
                on_click=st.session_state.update,
                args=({"note-place": place + 1},),
            )

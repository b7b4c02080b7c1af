"""Earlier imports, and undoing them."""

import streamlit as st

from journal.model.transfer import PastImport
from journal.model.wording import short_day
from journal.services.importing import undoing
from journal.ui import session
from journal.ui.parts import heading, problems, say
from journal.ui.words import literal

NEWS = "import-news"  # what the last import or undo did: a lead, the rest, and whether to point to Habits


def show_history() -> None:
    history = undoing.history(session.journal())
    if history:
        heading("Earlier imports", level=3)
    for past in history:
        with st.container(border=True, horizontal=True, vertical_alignment="center", wrap=False):
            with st.container(gap=None):
                at = past.at.astimezone(session.now().tzinfo)
                say(past.file)
                say(f"{short_day(at)}, {at:%H:%M} · {past.counts}", quiet=True)
            if st.button("Undo", key=f"undo-{past.id}"):
                _confirm(past)


@st.dialog("Undo this import?")
def _confirm(past: PastImport) -> None:
    st.markdown(f"**{literal(past.file)}**")
    say("What it added is removed, and what it updated goes back. Episodes that you have worked on since then stay.")
    if st.button("Undo the import", type="primary"):
        with problems():
            with st.spinner("Undoing…", show_time=True):
                undone = undoing.undo(session.journal(), past.id)
            st.session_state[NEWS] = ("Undone.", str(undone), False)
            st.rerun()

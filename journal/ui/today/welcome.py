"""The first run."""

import streamlit as st

from journal.services import episodes, habits, settings
from journal.ui import session
from journal.ui.parts import attempt, title
from journal.ui.vault.lock import offer_passphrase
from journal.ui.words import literal


def is_first_run() -> bool:
    journal = session.journal()
    return not (settings.load(journal).welcomed or episodes.span(journal) or habits.everything(journal))


def show_welcome() -> None:
    title("Welcome to Hindsight", "Tap a face and a few habits each day. It learns which ones really help you.")
    names = [habit.name for habit in habits.starters()]
    label = "Pick a few habits to start with. You can add your own at any time."
    st.pills(label, names, selection_mode="multi", format_func=literal, key="starters", on_change="ignore")
    with st.container(horizontal=True):
        st.button("Start my journal", type="primary", width="stretch", on_click=_start)
        st.button("Skip", on_click=attempt, args=(settings.change,), kwargs={"welcomed": True})
    with st.container(horizontal=True):
        if st.button("Import a history", icon=":material/upload:", width="stretch"):
            st.switch_page("pages/data.py")
        st.button(
            "See the demo", icon=":material/visibility:", width="stretch", on_click=session.show_demo, args=(True,)
        )
    offer_passphrase()


def _start() -> None:
    if attempt(habits.add, [habit for habit in habits.starters() if habit.name in st.session_state["starters"]]):
        attempt(settings.change, welcomed=True)

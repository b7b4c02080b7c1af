"""Today's form, which answers a tap by itself and lets the rest of the page follow."""

from collections.abc import Hashable

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from journal.ui import reruns, session
from journal.ui.editor import in_progress, just_saved, log_episode
from journal.ui.today.saved import confirm, offer_merges

_FOLLOW_SECONDS = 0.03


def show_form(confirmation: DeltaGenerator) -> None:
    drawn_for: Hashable = None

    @st.fragment
    def form() -> None:
        today, saved = session.today(), just_saved()
        with confirmation:
            slot = st.empty()
            if saved:
                confirm(slot, saved, today)
                offer_merges(saved)
        with st.container(key="today-form"):
            log_episode(today)
        if drawn_for and drawn_for != _what_the_rest_follows():
            reruns.again_when(lambda: True, _FOLLOW_SECONDS)

    form()
    drawn_for = _what_the_rest_follows()


def _what_the_rest_follows() -> Hashable:
    """The last save, and whatever in the form could bring up a lesson."""
    unsaved = in_progress()
    return just_saved(), unsaved and (unsaved.day, unsaved.state, unsaved.actions, unsaved.people)

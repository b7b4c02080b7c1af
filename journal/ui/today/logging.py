"""Today's form, which answers a tap by itself and lets the rest of the page follow."""

from collections.abc import Hashable

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from journal.ui import reruns, session
from journal.ui.editor import in_progress, just_saved, log_episode, offer
from journal.ui.today.saved import confirm, offer_merges

_FOLLOW_SECONDS = 0.03


def show_form(confirmation: DeltaGenerator) -> None:
    # What the rest of the page was drawn for. The form's own reruns compare with it, and leave the habits in place.
    last_saved, offered = just_saved(), offer()
    last_situation: Hashable = None

    @st.fragment
    def form() -> None:
        today, saved = session.today(), just_saved()
        with confirmation:
            slot = st.empty()
            if saved:
                confirm(slot, saved, today)
                offer_merges(saved)
        with st.container(key="today-form"):
            log_episode(today, offered=offered)
        if last_situation and (saved != last_saved or _situation() != last_situation):
            reruns.again_when(lambda: True, _FOLLOW_SECONDS)

    form()
    last_situation = _situation()


def _situation() -> Hashable:
    """Whatever in the form could bring up a lesson."""
    unsaved = in_progress()
    return (unsaved.day, unsaved.state, unsaved.actions, unsaved.people) if unsaved else "unreadable"

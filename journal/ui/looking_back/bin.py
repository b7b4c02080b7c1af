"""The bin: deleted episodes wait here until it is emptied."""

import datetime as dt

import streamlit as st

from journal.model.episode import Selection
from journal.services import backups, episodes
from journal.ui import session
from journal.ui.cards import show_episode
from journal.ui.looking_back.search import PAGE_SIZE
from journal.ui.parts import attempt, notice, problems, say
from journal.ui.tables import paged
from journal.ui.vault.erasing import what_remains
from journal.ui.words import counted


def show_bin(today: dt.date) -> None:
    journal = session.journal()
    total = episodes.count(journal, Selection(binned=True))
    if outcome := st.session_state.pop("bin-emptied", None):
        notice(outcome)
    elif not total:
        notice("The bin is empty. Deleted episodes wait here until you empty it.")
    if not total:
        return
    with st.popover("Empty the bin", icon=":material/delete_forever:"):
        say(f"This removes {counted(total, 'episode')} from your journal for good, with their photos and reflections.")
        st.button("Remove for good", type="primary", on_click=_empty)
    page = paged(total, PAGE_SIZE, "bin")
    for episode in episodes.find(journal, Selection(binned=True), PAGE_SIZE, page.start):
        with st.container(border=True, gap="xsmall"):
            show_episode(episode, today)
            st.button("Restore", key=f"restore-{episode.id}", on_click=attempt, args=(episodes.restore, episode.id))


def _empty() -> None:
    journal = session.journal()
    with problems(), st.spinner("Removing every trace from the journal's file…"):
        st.session_state["bin-emptied"] = what_remains(backups.scrub(journal, episodes.empty_bin(journal)))

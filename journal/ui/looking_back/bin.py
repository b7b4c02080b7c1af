"""The bin: deleted episodes wait here until it is emptied."""

import datetime as dt
from functools import partial

import streamlit as st

from journal.model.episode import Selection
from journal.model.wording import counted, listed
from journal.services import episodes, erasing
from journal.ui import session
from journal.ui.cards import show_episode
from journal.ui.looking_back.search import PAGE_SIZE
from journal.ui.parts import attempt, notice, problems, say
from journal.ui.tables import paged
from journal.ui.vault.restoring import name_of


def show_bin(today: dt.date) -> None:
    journal = session.journal()
    total = episodes.count(journal, Selection(binned=True))
    if remains := st.session_state.pop("bin-emptied", None):
        _show_remains(remains)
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
            with st.container(key=f"episode-buttons-{episode.id}"):
                put_back = partial(attempt, episodes.restore, episode.id)
                st.button(
                    "Restore", f"restore-{episode.id}", icon=":material/undo:", type="tertiary", on_click=put_back
                )


def _empty() -> None:
    journal = session.journal()
    with problems(), st.spinner("Removing every trace from the journal's file…"):
        st.session_state["bin-emptied"] = erasing.scrub(journal, episodes.empty_bin(journal))


def _show_remains(remains: erasing.Remains) -> None:
    """Where the episodes that were in the bin can still be found."""
    if remains.problem:
        notice(f"Traces of its text may be left in the journal's file. {remains.problem}", "The bin is empty.")
    else:
        nowhere = "" if remains.backups or remains.unchecked else " No backup holds it."
        notice(f"Its text is gone from your journal.{nowhere}", "The bin is empty.")
    if remains.backups:
        say(f"It is still in {counted(len(remains.backups), 'backup')}, which you can delete on the Data page:")
        say("\n".join(map(name_of, remains.backups)), quiet=True)
    if remains.unchecked:
        say(f"It may also be in {listed([str(path) for path in remains.unchecked])}.")

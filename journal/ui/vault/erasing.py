"""Deleting for good: single backups, or everything."""

import streamlit as st

from journal.model.backup import Backup
from journal.model.journal import Journal
from journal.model.wording import listed
from journal.services import backups, erasing
from journal.ui.parts import notice, problems, say, show_problem
from journal.ui.vault import outcome
from journal.ui.vault.restoring import name_of
from journal.web import tabs

CONFIRMATION = "erase"


@st.dialog("Delete this backup?")
def confirm_deletion(journal: Journal, doomed: Backup) -> None:
    say(name_of(doomed), quiet=True)
    say("It goes for good, from any second folder too.")
    if st.button("Delete it", type="primary"):
        with problems():
            backups.delete(journal, [doomed])
            outcome.tell("The backup is deleted.")


def erase_everything(journal: Journal) -> None:
    say(
        "This deletes every episode, photo, draft and setting, your passphrase, and all backups, in the second folder "
        "too. It cannot be undone. Files that you have exported stay where you put them."
    )
    if away := backups.out_of_reach(journal):
        notice(f"Backups in {listed([str(folder) for folder in away])} are out of reach, and would not be erased.")
    with st.form("erase-everything", border=False):
        typed = st.text_input(f"Type “{CONFIRMATION}” to confirm", autocomplete="off")
        if not st.form_submit_button("Erase everything for good"):
            return
        if typed.strip().lower() != CONFIRMATION:
            show_problem(f"Nothing was erased. Type “{CONFIRMATION}” first.")
            return
        with problems():
            erasing.erase_everything(journal)
            tabs.note_erasure()
            st.rerun()

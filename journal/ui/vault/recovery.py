"""What is shown in place of any page when the journal cannot be opened."""

import streamlit as st

from journal.errors import UnusableJournalError
from journal.services import backups, restore
from journal.ui import session
from journal.ui.parts import notice, problems, say, title
from journal.ui.vault import outcome, restoring


def show(error: UnusableJournalError) -> None:
    journal = session.journal()
    title("Your journal cannot be opened")
    say(str(error))
    with st.spinner("Looking for the last good backup…"):
        good = restore.last_good(journal)
    if good:
        notice(f"\n{restoring.name_of(good)}\n{restoring.holdings(journal, good)}", "There is a good backup.")
        if st.button("Restore this backup…", type="primary"):
            restoring.confirm(journal, good)
    else:
        notice("If you have backups somewhere else, you can restore from there.", "No good backup was found here.")
    if len(found := backups.listed(journal)) > 1:
        with st.expander("Choose another backup"):
            chosen = restoring.choose(journal, found, "rescue")
            if st.button("Restore this backup…", key="preview-another"):
                restoring.confirm(journal, chosen)
    with st.expander("Restore from another folder", expanded=not good):
        restoring.from_elsewhere(journal)
    with st.expander("Start an empty journal"):
        say("The present file is set aside, not deleted, and your backups stay.")
        if st.button("Start afresh"):
            with problems():
                restore.start_afresh(journal)
                outcome.tell("This is a new, empty journal.")

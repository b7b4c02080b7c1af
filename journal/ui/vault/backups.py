"""The Backups tab of the Data page."""

import streamlit as st

from journal.model.backup import Backup
from journal.model.journal import Journal
from journal.services import backups, checkup, restore
from journal.ui import session
from journal.ui.parts import heading, notice, problems, say, show_problem
from journal.ui.vault import erasing, outcome, restoring


def backups_section() -> None:
    journal = session.journal()
    if journal.demo:
        notice("The demo is not backed up. Your own journal is, by itself, and this is where you can restore it.")
        return
    if problem := backups.problem(journal):
        show_problem(problem)
    say("Your journal is backed up as you use it. Older backups thin out to one a week, a month and a year.")
    _back_up_or_check(journal)
    if found := backups.listed(journal):
        _go_back(journal, found)
    _second_folder(journal)
    with st.expander("Restore from another computer's backups"):
        restoring.from_elsewhere(journal)
    with st.expander("Erase everything"):
        erasing.erase_everything(journal)


def _back_up_or_check(journal: Journal) -> None:
    with st.container(horizontal=True):
        back_up = st.button("Back up now", icon=":material/backup:", type="primary")
        check = st.button("Check for damage")
    with st.container(), problems():
        if back_up:
            with st.spinner("Backing up…"):
                backups.make(journal)
            outcome.tell("Backed up and verified.")
        if check:
            with st.spinner("Reading everything through…"):
                findings = list(checkup.examine(journal))
            for finding in findings:
                (say if finding.good else show_problem)(finding.text)


def _go_back(journal: Journal, found: list[Backup]) -> None:
    heading("Go back to a backup")
    chosen, undo_point = restoring.choose(journal, found, "backup"), restore.undo_point(journal)
    with st.container(horizontal=True):
        preview = st.button("Restore this backup…")
        undo = undo_point and st.button("Undo the last restore", icon=":material/undo:")
        delete = st.button("Delete this backup…", type="tertiary")
    if preview:
        restoring.confirm(journal, chosen)
    elif undo and undo_point:
        restoring.confirm(journal, undo_point)
    elif delete:
        erasing.confirm_deletion(journal, chosen)


def _second_folder(journal: Journal) -> None:
    heading("A second folder")
    if folder := backups.second_folder(journal):
        away = "" if folder.is_dir() else " It is out of reach just now."
        say(f"Each backup is also copied to {folder}.{away}")
        if st.button("Stop copying there"):
            with problems():
                backups.set_second_folder(journal, None)
                outcome.tell("New backups stay beside the journal. Those in the second folder have been left there.")
        return
    readable = "" if journal.key else " Without a passphrase, anyone who can open that folder can read them."
    say(f"If this disk fails, these backups go with it. Copy them to another disk or a synced folder too.{readable}")
    with st.form("second-folder", border=False):
        typed = st.text_input("The folder's full path", autocomplete="off")
        if st.form_submit_button("Copy backups there"):
            with problems(), st.spinner("Backing up…"):
                backups.set_second_folder(journal, typed)
                backups.make(journal)
                outcome.tell("The second folder is set.")

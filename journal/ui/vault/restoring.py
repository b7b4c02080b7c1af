"""Looking at a backup and restoring it, for the Data page and for a journal that cannot be opened."""

from html import escape
from pathlib import Path

import streamlit as st

from journal.model.backup import Backup
from journal.model.journal import Journal
from journal.model.wording import day_name
from journal.services import restore
from journal.ui import session
from journal.ui.parts import notice, problems, say
from journal.ui.vault import guard, outcome
from journal.ui.words import literal

_UNDOABLE = "Your journal is backed up first, so you can undo this."
_KEPT = "The present file is kept, in case more can be rescued from it."


def name_of(backup: Backup) -> str:
    now = session.now()
    made = backup.made.astimezone(now.tzinfo)
    return f"{day_name(made.date(), now.date())}, {made:%H:%M} · {backup.why}"


def holdings(journal: Journal, backup: Backup) -> str:
    return str(restore.contents(journal, backup) or "It cannot be read.")


def choose(journal: Journal, found: list[Backup], key: str) -> Backup:
    # Streamlit tells options apart by their labels. Backups of the same minute get invisible marks, counted from the
    # oldest so that a choice stays put when an automatic backup appears above it.
    names = [name_of(backup) for backup in found]
    labels = {found[at]: name + "\u2060" * names[at + 1 :].count(name) for at, name in enumerate(names)}
    with st.container(height=290 if len(found) > 5 else "content", border=True):
        return st.radio(
            "Backups, newest first",
            found,
            format_func=labels.__getitem__,
            captions=[literal(holdings(journal, backup)) for backup in found],
            key=f"chosen-{key}",
            label_visibility="collapsed",
        )


@st.dialog("Restore this backup?")
def confirm(journal: Journal, backup: Backup) -> None:
    """Show what would change, and restore only after that."""
    with problems():
        changes = restore.preview(journal, backup)
        say(name_of(backup), quiet=True)
        st.html(f'<ul class="changes">{"".join(f"<li>{escape(line)}</li>" for line in changes.sentences())}</ul>')
        after = restore.as_restored(journal, backup)
        if after.key != journal.key:
            notice("Your journal will take on this backup's passphrase and recovery key.")
        say(_UNDOABLE if changes.undoable else _KEPT, quiet=True)
        if st.button("Restore", type="primary"):
            if after.key != journal.key:
                guard.stay_unlocked(after)
            with st.spinner("Restoring…"):
                before = restore.restore(journal, backup)
            kept = [f"The file that could not be used is kept in {before.parent}."] if isinstance(before, Path) else []
            outcome.tell("The backup is restored.", *kept)


def from_elsewhere(journal: Journal) -> None:
    """Backups in a folder that this journal does not know, such as the second folder of a computer that is gone."""
    typed = st.text_input("A folder of backups, or one backup's file", autocomplete="off")
    if not typed.strip():
        return
    with problems():
        found = restore.found_at(typed)
        if restore.needs_passphrase(journal, found[0]):
            secret = st.text_input("Its passphrase or recovery key", type="password", autocomplete="off")
            if not secret:
                return
            journal = restore.with_keys_for(journal, found[0], secret)
        backup = choose(journal, found, "elsewhere")
        if st.button("Restore this backup…", key="preview-elsewhere"):
            confirm(journal, backup)

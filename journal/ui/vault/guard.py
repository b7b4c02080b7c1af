"""What every page needs of the lock. See assets/lock.js for the browser's half."""

from pathlib import Path

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from journal.model.journal import Journal
from journal.services import access, backups, lock
from journal.ui import session
from journal.ui.vault import outcome
from journal.ui.words import literal
from journal.web import gate, tabs

_guard = st.components.v2.component("guard", js=(Path(__file__).parents[1] / "assets/lock.js").read_text("utf-8"))


def keep_watch() -> None:
    """Tie this tab to the lock, and speak up once if backups are failing."""
    if context := get_script_run_ctx():
        tabs.note(context.session_id, _browser())
    _guard(key="guard", data={"idle": 60 * lock.idle_minutes() if access.has_passphrase() else None, "era": tabs.era})
    outcome.show()
    problem = backups.problem(session.journal())
    if problem and problem != st.session_state.get("backup-problem"):
        st.session_state["backup-problem"] = problem
        st.toast(literal(f"{problem} See Backups on the Data page."), icon=":material/warning:", duration="long")


def lock_now_item() -> None:
    """For the menu. It draws nothing if there is no passphrase."""
    if access.has_passphrase():
        st.button("Lock now", icon=":material/lock:", key="lock-now-menu", type="tertiary")


def stay_unlocked(journal: Journal) -> None:
    """Let this browser stay in when the journal comes under a new key. Every other one is locked out."""
    if journal.key:
        lock.admit(_browser(), journal)


def is_remote() -> bool:
    return not gate.THIS_MACHINE.fullmatch(st.context.headers.get("host", "localhost"))


def _browser() -> str:
    return st.context.headers.get(gate.BROWSER_HEADER, "")

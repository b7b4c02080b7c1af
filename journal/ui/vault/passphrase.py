"""The dialogs in which the passphrase is set, changed and removed."""

from collections.abc import Callable
from html import escape

import streamlit as st

from journal.errors import InvalidInputError
from journal.model.journal import Journal
from journal.services import lock, passphrase
from journal.services.passphrase import Plan
from journal.ui import session
from journal.ui.parts import notice, problems, say
from journal.ui.vault import guard, outcome


def set_passphrase() -> None:
    st.dialog("Set a passphrase")(_two_steps)(
        [], _plan_passphrase, "Encrypt my journal", "Your journal and its backups are encrypted now."
    )


def renew_recovery_key() -> None:
    st.dialog("A new recovery key")(_two_steps)(
        [], _plan_recovery_key, "Replace the old key", "The new recovery key has replaced the old one."
    )


def _two_steps(plans: list[Plan], ask: Callable[[], Plan | None], action: str, done: str) -> None:
    """Nothing changes until the recovery key has been kept. `plans` lasts for one opening of the dialog."""
    if not plans:
        with st.form("first-step", border=False), problems():
            if planned := ask():
                plans.append(planned)
                st.rerun(scope="fragment")
        return
    say("Step 2 of 2. This recovery key opens your journal if you forget the passphrase.")
    _show_recovery_key(plans[0].recovery_key)
    if st.button(f"I have kept it. {action}", type="primary"):
        with problems():
            _carry_out(plans[0], done)


def _plan_passphrase() -> Plan | None:
    say("Step 1 of 2. Four or five unrelated words are easy to remember and hard to guess.")
    typed = _ask_new()
    if st.form_submit_button("Next", type="primary"):
        return passphrase.plan(session.journal(), _matching(*typed))
    return None


def _plan_recovery_key() -> Plan | None:
    say("Step 1 of 2. The recovery key that you have now works until you have kept the new one.")
    present = _ask_present()
    if st.form_submit_button("Next", type="primary"):
        return passphrase.plan_recovery_key(_proven(present))
    return None


@st.dialog("Change the passphrase")
def change_passphrase() -> None:
    with st.form("change-passphrase", border=False):
        present, typed = _ask_present(), _ask_new()
        if st.form_submit_button("Change it", type="primary"):
            with problems():
                new = _matching(*typed)
                planned = passphrase.plan(_proven(present), new)
                _carry_out(planned, "The passphrase is changed, for your backups too. Your recovery key still works.")


@st.dialog("Remove the passphrase")
def remove_passphrase() -> None:
    with st.form("remove-passphrase", border=False):
        say("Anyone who can open your files will be able to read your journal and its backups.")
        present = _ask_present()
        if st.form_submit_button("Remove it", type="primary"):
            with problems():
                _carry_out(passphrase.plan_removal(_proven(present)), "Your journal is no longer encrypted.")


def _ask_present() -> str:
    return st.text_input("Current passphrase, or recovery key", type="password", autocomplete="current-password")


def _ask_new() -> tuple[str, str]:
    return (
        st.text_input("New passphrase", type="password", autocomplete="new-password"),
        st.text_input("The same again", type="password", autocomplete="new-password"),
    )


def _matching(first: str, second: str) -> str:
    if first != second:
        raise InvalidInputError("The two passphrases are not the same.")
    return first


def _proven(secret: str) -> Journal:
    return lock.guess(secret, remote=guard.is_remote())


def _show_recovery_key(recovery_key: str) -> None:
    # In two halves, so that a narrow screen breaks it in the middle.
    st.html(
        f'<p class="recovery-key"><span>{escape(recovery_key[:20])}</span><span>{escape(recovery_key[20:])}</span></p>'
    )
    say("Write it down or put it in a password manager, away from this computer. It is not shown again.")
    notice(passphrase.WARNING)


def _carry_out(planned: Plan, done: str) -> None:
    guard.stay_unlocked(planned.after)
    with st.spinner("Rewriting your journal and its backups…"):
        notes = passphrase.carry_out(planned)
    outcome.tell(done, *notes)

"""The Privacy tab of Settings, and the offer of a passphrase at first run."""

import streamlit as st

from journal.services import lock
from journal.ui import session
from journal.ui.parts import attempt, heading, notice, say
from journal.web import phone

IDLE_CHOICES = {1: "1 minute", 5: "5 minutes", 15: "15 minutes", 60: "An hour", 480: "8 hours", 0: "Never"}


def lock_section() -> None:
    if session.journal().demo:
        notice("The demo has no lock. In your own journal, this is where you set a passphrase and add your phone.")
        return
    heading("Passphrase")
    if session.journal().key:
        _while_encrypted()
    else:
        say(
            "Your journal is not encrypted, so anyone who can use this computer may be able to read it. "
            "A passphrase locks the app and encrypts your episodes, photos, drafts and backups."
        )
        _set_button(primary=True)
    heading("From your phone")
    _phone()


def offer_passphrase() -> None:
    if session.journal().demo:
        return
    if session.journal().key:
        say("Your journal has a passphrase. You can change it in Settings.", quiet=True)
    else:
        say(
            "Does anyone else use this computer? A passphrase encrypts your journal. You can add one later.", quiet=True
        )
        _set_button(primary=False)


def _set_button(*, primary: bool) -> None:
    if st.button("Set a passphrase", icon=":material/lock:", type="primary" if primary else "secondary"):
        from journal.ui.vault.passphrase import set_passphrase  # the ciphers stay off the way to Today

        set_passphrase()


def _while_encrypted() -> None:
    from journal.ui.vault import passphrase

    say("Your episodes, photos, drafts and backups are encrypted. Locking keeps any text that you are writing.")
    st.button("Lock now", icon=":material/lock:", key="lock-now", type="primary")
    minutes = lock.idle_minutes()
    choices = IDLE_CHOICES | {minutes: IDLE_CHOICES.get(minutes, f"{minutes} minutes")}
    st.selectbox(
        "Lock by itself when unused for",
        list(choices),
        index=list(choices).index(minutes),
        format_func=choices.__getitem__,
        key="idle-minutes",
        on_change=lambda: attempt(lock.set_idle_minutes, st.session_state["idle-minutes"]),
    )
    with st.container(horizontal=True, gap="xsmall"):
        change = st.button("Change passphrase")
        renew = st.button("New recovery key")
        remove = st.button("Remove passphrase", disabled=bool(phone.serving))
    if phone.serving:
        say("The passphrase cannot be removed while other devices are being served.", quiet=True)
    if change:
        passphrase.change_passphrase()
    elif renew:
        passphrase.renew_recovery_key()
    elif remove:
        passphrase.remove_passphrase()


def _phone() -> None:
    if not phone.serving:
        first = "" if session.journal().key else "set a passphrase, then "
        say(f"Only this computer can open Hindsight. To use it from your phone at home, {first}start it like this:")
        st.code("journal serve --phone", language=None)
        say("A code for your phone to scan will then appear here.", quiet=True)
        return
    import segno

    picture = segno.make_qr(phone.serving.url).png_data_uri(scale=6)
    st.html(f'<img class="qr" src="{picture}" alt="A QR code of the address below">')
    say(f"Scan this, or open {phone.serving.url}")
    say("Once it is unlocked, choose “Add to Home Screen” in the browser's menu.", quiet=True)
    if phone.serving.authority:
        say(
            "Your phone will warn you about the certificate, since it was made on this computer. To end the warnings, "
            f"install {phone.serving.url}/hindsight.crt on it. The terminal shows the fingerprint to compare.",
            quiet=True,
        )

"""The app's sessions. Each holds what its tab was shown, so each is closed when its browser is locked out."""

from streamlit import runtime

from journal.services import lock

_sessions: dict[str, tuple[str, int]] = {}  # the browser of each, and the era in which it began
era = 0  # how often the journal has been erased since the server started


def note(session_id: str, browser: str) -> None:
    _sessions[session_id] = (browser, era)


def note_erasure() -> None:
    global era
    era += 1


def close_locked_out() -> None:
    """Call it on the server's event loop."""
    sessions = _sessions.copy()
    gone = {
        (browser, began) for browser, began in set(sessions.values()) if began < era or not lock.seconds_left(browser)
    }
    for session_id, owner in sessions.items():
        if owner in gone:
            del _sessions[session_id]
            runtime.get_instance().close_session(session_id)

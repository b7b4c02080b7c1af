"""Drawing a page again when nobody has tapped anything, without losing what it was showing."""

from collections.abc import Callable
from typing import Any, NoReturn

import streamlit as st

_TAKEN = "taken-once"


def begin() -> None:
    """The shell calls this each time that it draws a page."""
    st.session_state[_TAKEN] = {}


def end() -> None:
    """The shell calls this last. It stops a run that was overtaken, as any use of the session state does.

    Left to finish, that run would have Streamlit forget the fragments of the page now shown, and ignore its Save.
    """
    st.session_state.get(_TAKEN)


def once(key: str, unset: Any = None) -> Any:
    """Take something out of the session state that is to be shown until the next tap."""
    if key in st.session_state:
        st.session_state.setdefault(_TAKEN, {})[key] = st.session_state[key]
    return st.session_state.pop(key, unset)


def again() -> NoReturn:
    for key, value in st.session_state.pop(_TAKEN, {}).items():
        st.session_state.setdefault(key, value)
    st.rerun()


def again_when(is_due: Callable[[], bool], seconds: float) -> None:
    """Let this run end, and have the browser ask every so many seconds whether it is time for another."""
    asked = False

    @st.fragment(run_every=seconds)
    def ask() -> None:
        if asked and is_due():
            again()

    ask()
    asked = True

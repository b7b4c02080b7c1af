"""A message about what was just done, carried over the rerun that closes a dialog."""

import streamlit as st

from journal.ui.parts import notice
from journal.ui.words import literal


def tell(done: str, *warnings: str) -> None:
    st.session_state["vault-outcome"] = (done, warnings)
    st.rerun()


def show() -> None:
    done, warnings = st.session_state.pop("vault-outcome", ("", ()))
    if done:
        st.toast(literal(done), icon=":material/check:")
    for warning in warnings:
        notice(warning)

"""What the parts of the Patterns and Guide pages share: showing one at a time, and wanting more data."""

import streamlit as st

from journal.learning.patterns.evidence import Shortfall
from journal.ui.parts import notice


def choose(label: str, key: str, names: list[str]) -> str:
    """A row of choices that wraps on a phone and is kept in the address, so that a link can lead to one."""
    chosen = st.pills(
        label, names, default=names[0], required=True, key=key, bind="query-params", label_visibility="collapsed"
    )
    return str(chosen)


def needs(shortfall: Shortfall, what: str, how: str = "") -> None:
    """Say what a part is waiting for, such as 28 "rated days"."""
    have = shortfall.have or "none"
    notice(f"This needs {shortfall.need} {what}, and you have {have} so far. {how}".strip(), lead="Not yet.")


def needs_a_habit() -> None:
    notice("This needs a habit with a few rated days when you did it, and a few when you did not.", lead="Not yet.")

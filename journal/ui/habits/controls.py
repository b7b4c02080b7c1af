"""The controls for the two personal settings. Each saves as it is moved."""

from typing import Any

import streamlit as st

from journal.model.settings import MAX_DISCOUNT
from journal.services import settings
from journal.ui.habits import sentences
from journal.ui.parts import attempt, follow, say


def save(**changes: Any) -> None:
    attempt(settings.change, **changes)


def discount_slider(saved: float) -> None:
    st.slider(
        "How far ahead you care *(discount factor)*",
        min_value=0.0,
        max_value=MAX_DISCOUNT,
        value=follow("discount", float(saved)),
        step=0.01,
        key="discount",
        on_change=lambda: save(discount=round(st.session_state["discount"], 2)),
    )
    say(sentences.horizon(saved), quiet=True)

"""Weekly targets, shown without streaks."""

import datetime as dt
from html import escape

import streamlit as st

from journal.services import habits
from journal.ui import session
from journal.ui.parts import heading


def show_targets(today: dt.date) -> None:
    rows = []
    for aim in habits.consistency(session.journal(), today):
        target = aim.habit.weekly_target or 0
        dots = "●" * aim.this_week + "○" * (target - aim.this_week)
        lately = "" if aim.score is None else f" · {aim.score:.0%} consistent lately"
        rows.append(
            f'<li><span dir="auto">{escape(aim.habit.name)}</span> <span class="dots" aria-hidden="true">{dots}</span>'
            f'<span class="quiet">{aim.this_week} of {target}{lately}</span></li>'
        )
    if rows:
        heading("This week")
        st.html(f'<ul class="targets">{"".join(rows)}</ul>')

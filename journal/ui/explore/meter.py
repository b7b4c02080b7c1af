"""The meter on the Explore page: today's reading, the days that counted, its history and its target."""

import datetime as dt
from html import escape

import numpy as np
import streamlit as st

from journal.learning.explore.meter import FEWEST_DAYS, NEGLECTED_AFTER, UNSURE_TIMES, WINDOW, Why
from journal.learning.explore.target import FIRST_TARGET, LEAST_TARGET, SETTLED_TARGET
from journal.model.wording import day_name
from journal.services import settings
from journal.services.explore import meter
from journal.services.explore.meter import Exploring
from journal.ui import session
from journal.ui.explore import gauge
from journal.ui.parts import attempt, follow, heading, notice, say
from journal.ui.tables import paged

_WHY = {
    Why.NEW: "first time",
    Why.NEGLECTED: "after a long gap",
    Why.UNCERTAIN: "still uncertain",
    Why.EXPERIMENT: "experiment",
}
_NOTABLE_RISE = 0.02
_LISTED_DAYS = 8
_EASING, _TARGET = "explore-easing", "explore-target"


def summary(exploring: Exploring) -> None:
    if exploring.share is None:
        say(_why_no_reading(exploring), quiet=True)
        return
    gauge.large(
        exploring.share, exploring.target, f"You explored on {exploring.explored} of {exploring.counted} recent days."
    )
    if exploring.target - exploring.aim >= _NOTABLE_RISE:
        notice(
            "Your days have lately surprised the learner more than usual, so old answers may no longer hold. "
            f"Your target is up from {exploring.aim:.0%} for a few weeks.",
            "Something may have changed.",
        )
    elif exploring.shortfall > 0.5:
        say(
            "Lately you have kept to what you know. That is fine, but is there room for one small new thing?",
            quiet=True,
        )


def show(today: dt.date) -> None:
    exploring = meter.read(session.journal(), today)
    heading("How much you explore", "epsilon")
    summary(exploring)
    if np.count_nonzero(~np.isnan(exploring.readings)) > 1:
        from journal.ui.explore.meter_chart import show_history

        show_history(exploring)
    if exploring.marks.explored.any():
        heading("Days that counted", level=3)
        _list_days(exploring, today)
    heading("Your target", level=3)
    _set_target(exploring)
    say(
        f"The meter looks at the days that you logged in the last {WINDOW}. A day counts if you did something for "
        f"one of the first {UNSURE_TIMES} times, came back to it after {NEGLECTED_AFTER} logged days, took up a "
        "suggestion to try something, or kept to an experiment's do day. An import's new names do not count.",
        quiet=True,
    )


def _why_no_reading(exploring: Exploring) -> str:
    if not exploring.marks.counted.any():
        return "The meter starts after about five weeks of logging habits. Until then everything would look new."
    return (
        f"The meter needs {FEWEST_DAYS} logged days in the last {WINDOW}, and after a long break it gives you a few "
        "weeks to settle in first."
    )


def _list_days(exploring: Exploring, today: dt.date) -> None:
    rows, table = np.flatnonzero(exploring.marks.explored)[::-1], st.empty()
    items = ""
    for row in rows[paged(len(rows), _LISTED_DAYS, "explored")]:
        what = ", ".join(
            f'<bdi>{escape(habit)}</bdi> <span class="quiet">({_WHY[why]})</span>'
            for habit, why in exploring.reasons(row)
        )
        items += f"<div><dt>{day_name(dt.date.fromordinal(exploring.days[row]), today)}</dt><dd>{what}</dd></div>"
    table.html(f'<dl class="explore-days">{items}</dl>')


def _set_target(exploring: Exploring) -> None:
    def save() -> None:
        attempt(
            settings.change, exploration_target=None if st.session_state[_EASING] else st.session_state[_TARGET] / 100
        )

    def choose() -> None:
        st.session_state[_EASING] = False
        save()

    least, aim = round(100 * LEAST_TARGET), follow(_TARGET, round(100 * exploring.aim))
    st.slider("Days on which to explore", least, 100, aim, format="%d%%", key=_TARGET, on_change=choose)
    label = f"Let it ease from {FIRST_TARGET:.0%} to {SETTLED_TARGET:.0%} with experience"
    st.toggle(label, follow(_EASING, not exploring.chosen), key=_EASING, on_change=save)

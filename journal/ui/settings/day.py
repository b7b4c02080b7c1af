"""When a day starts, and a reminder to log it."""

import datetime as dt
from urllib.parse import urljoin

import streamlit as st

from journal.services import reminder, settings
from journal.ui import session
from journal.ui.parts import attempt, heading, say

HALF_HOURS = [dt.time(step // 2, step % 2 * 30) for step in range(25)]


def show_day_settings() -> None:
    saved = settings.load(session.journal()).day_starts
    heading("When your day starts")
    say("An episode logged before this hour belongs to the day before. Episodes already logged never move.", quiet=True)
    choices = sorted({*HALF_HOURS, saved})
    st.selectbox(
        "A new day starts at",
        choices,
        choices.index(saved),
        format_func=lambda at: f"{at:%H:%M}",
        key="day-starts",
        width=200,
        on_change=lambda: attempt(settings.change, day_starts=st.session_state["day-starts"]),
    )

    heading("A daily reminder")
    say("A closed web page cannot nudge you, but your calendar can. Download this file and open it.", quiet=True)
    at = st.time_input("Remind me at", dt.time(21), width=200)
    file = reminder.calendar_file(session.now().date(), at, urljoin(st.context.url or "", "/"))
    st.download_button(
        "Download the reminder", file, "hindsight-reminder.ics", "text/calendar", icon=":material/alarm:"
    )

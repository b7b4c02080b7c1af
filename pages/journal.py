"""The Journal page: looking back."""

import streamlit as st

from journal.services import episodes
from journal.ui import session
from journal.ui.looking_back.bin import show_bin
from journal.ui.looking_back.calendars import show_month, show_year
from journal.ui.looking_back.search import show_search
from journal.ui.parts import notice, tabs, title
from journal.ui.tables import paged
from journal.ui.timeline import show_timeline

MEMORIES_A_PAGE = 4

journal, today = session.journal(), session.today()
span = episodes.span(journal)
first, last = span or (today, today)


def timeline() -> None:
    if span:
        show_search(today)
        return
    notice("Your episodes will gather here, newest first.", "Nothing yet.")
    st.page_link("pages/today.py", label="Log an episode", icon=":material/edit_square:")
    show_timeline([], today)  # the last episode may just have been deleted, and can be brought back


def trend() -> None:
    from journal.ui.looking_back.trend import show_trend  # loads Altair, which the other tabs do without

    show_trend(first, last)


def on_this_day() -> None:
    found = episodes.on_this_day(journal, today)
    if not found:
        notice("Episodes from this date in earlier months and years will appear here.")
    listing = st.container()
    shown = found[paged(len(found), MEMORIES_A_PAGE, "on-this-day")]
    with listing:
        show_timeline(shown, today)


TABS = {
    "Timeline": timeline,
    "Month": lambda: show_month(today, first, last),
    "Year": lambda: show_year(today, first, last),
    "Trend": trend,
    "On this day": on_this_day,
    "Bin": lambda: show_bin(today),
}

title("Journal")
tabs("journal-tab", TABS)

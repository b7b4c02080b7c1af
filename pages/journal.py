"""The Journal page: looking back."""

import streamlit as st

from journal.services import episodes
from journal.ui import session
from journal.ui.looking_back.bin import show_bin
from journal.ui.looking_back.calendars import show_month, show_year
from journal.ui.looking_back.search import show_search
from journal.ui.parts import notice, title
from journal.ui.timeline import show_timeline

journal, today = session.journal(), session.today()
span = episodes.span(journal)
first, last = span or (today, today)

title("Journal")
timeline, month, year, trend, memories, deleted = st.tabs(
    ["Timeline", "Month", "Year", "Trend", "On this day", "Bin"], key="journal-tab", on_change="rerun"
)
if timeline.open:
    with timeline:
        if span is None:
            notice("Your episodes will gather here, newest first.", "Nothing yet.")
            st.page_link("pages/today.py", label="Log an episode", icon=":material/edit_square:")
            show_timeline([], today)  # the last episode may just have been deleted, and can be brought back
        else:
            show_search(today)
elif month.open:
    with month:
        show_month(today, first, last)
elif year.open:
    with year:
        show_year(today, first, last)
elif trend.open:
    from journal.ui.looking_back.trend import show_trend

    with trend:
        show_trend(first, last)
elif memories.open:
    with memories:
        found = episodes.on_this_day(journal, today)
        if not found:
            notice("Episodes from this date in earlier months and years will appear here.")
        show_timeline(found, today)
else:
    with deleted:
        show_bin(today)

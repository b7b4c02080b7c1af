"""The timeline, with its search and filters."""

import datetime as dt
import math

import streamlit as st

from journal.model.episode import FIRST_DAY, LAST_DAY, Selection
from journal.model.wording import counted
from journal.services import episodes, habits
from journal.ui import session
from journal.ui.parts import notice, say, scroll_up
from journal.ui.replay.found import show_matches
from journal.ui.timeline import show_timeline
from journal.ui.words import REWARDS

PAGE_SIZE = 10


def show_search(today: dt.date) -> None:
    journal = session.journal()
    with st.container(gap=None):
        selection = _ask()
    total = episodes.count(journal, selection)
    if selection != st.session_state.get("selection"):
        st.session_state["selection"], st.session_state["timeline-page"] = selection, 1
    pages = max(math.ceil(total / PAGE_SIZE), 1)
    page = st.session_state["timeline-page"] = min(st.session_state.get("timeline-page", 1), pages)
    elsewhere = show_matches(selection.text) if selection.text and page == 1 else 0
    if total:
        how = " found, with filters on" if selection != Selection(selection.text) else " found" * bool(selection.text)
        say(counted(total, "episode") + how, quiet=True)
    elif selection != Selection() and not elsewhere:
        notice("No episode matches. Try part of a word, or fewer filters.")
    show_timeline(episodes.find(journal, selection, PAGE_SIZE, (page - 1) * PAGE_SIZE), today)
    if st.session_state.pop("page-turned", False):
        scroll_up()
    if pages > 1:
        st.pagination(pages, max_visible_pages=5, key="timeline-page", on_change=_turned)


def _turned() -> None:
    st.session_state["page-turned"] = True


def _ask() -> Selection:
    journal = session.journal()
    text = st.text_input(
        "Search",
        placeholder="Search notes, habits and people",
        icon=":material/search:",
        label_visibility="collapsed",
        autocomplete="off",
    )
    filters = st.expander("Filters", type="compact", key="filters", on_change="rerun")
    # They are not drawn until first opened. After that they stay, so that closing the drawer does not clear them.
    st.session_state["filtering"] = drawn = filters.open or st.session_state.get("filtering")
    if not drawn:
        return Selection(text=text.strip())
    with filters:
        names = [habit.name for habit in habits.everything(journal)]
        did = st.multiselect("Habits", names, placeholder="Any", select_all=False, key="filter-habits")
        people: list[str] = []
        if known := episodes.people(journal):
            people = st.multiselect("People", known, placeholder="Anyone", select_all=False, key="filter-people")
        rewards = st.pills(
            "How it was (reward)", list(REWARDS), selection_mode="multi", format_func=REWARDS.__getitem__
        )
        with st.container(horizontal=True):
            first, last = (st.date_input(end, None, FIRST_DAY, LAST_DAY, format="YYYY-MM-DD") for end in ("From", "To"))
        starred = st.toggle("Starred only") or None
    return Selection(text.strip(), tuple(did), tuple(people), tuple(rewards), first, last, starred=starred)

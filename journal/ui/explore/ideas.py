"""The Ideas tab: the catalogue with its filters, my own ideas, and what I have set aside."""

import datetime as dt
from typing import get_args

import streamlit as st

from journal.model.explore import MAX_DETAIL, MAX_MINUTES, Area, Effort, Idea
from journal.model.journal import Journal
from journal.model.text import MAX_NAME
from journal.model.wording import counted, day_name
from journal.services.explore import choices, ideas, suggestions
from journal.services.explore.ideas import Wish
from journal.ui import drafts, session
from journal.ui.explore import cards
from journal.ui.parts import attempt, notice, say
from journal.ui.tables import paged
from journal.ui.words import literal

_PAGE = 5
_QUICK, _HOUR, _FREE, _EASY, _ALONE, _TOGETHER = (
    "15 min or less",
    "An hour or less",
    "Free",
    "Easy",
    "On my own",
    "With others",
)
_DETAIL = "idea-detail"


def show(today: dt.date) -> None:
    wish = _wish()
    found = [each for each in suggestions.ranked(session.journal(), today) if each.idea and wish.allows(each.idea)]
    if found:
        say(f"{counted(len(found), 'idea')} that you have not tried", quiet=True)
    else:
        notice("No untried idea fits all of that. Take off a filter, or add an idea of your own.")
    listing = st.container()
    for suggestion in found[paged(len(found), _PAGE, "ideas")]:
        with listing.container(border=True):
            cards.offer(suggestion, today, explained=False)
    if (own := st.expander("Your own ideas", key="own-ideas", on_change="rerun")).open:
        with own:
            _own()
    if aside := choices.set_aside(session.journal(), today):
        with st.expander("Put off or refused"):
            for each in aside:
                until = each.choice.until
                with st.container(horizontal=True, vertical_alignment="center"):
                    say(f"{each.suggestion.name}: {f'until {day_name(until, today)}' if until else 'never'}")
                    cards.answer_button("Bring back", each.suggestion, "withdrawn", today)


def _wish() -> Wish:
    with st.container(key="idea-filters"):
        areas = st.pills(
            "Area of life", get_args(Area), selection_mode="multi", format_func=str.title, key="idea-areas"
        )
        wants = st.pills(
            "Only", (_QUICK, _HOUR, _FREE, _EASY, _ALONE, _TOGETHER), selection_mode="multi", key="idea-wants"
        )
    minutes = 15 if _QUICK in wants else 60 if _HOUR in wants else None
    return Wish(tuple(areas), minutes, _FREE in wants, _EASY in wants, _ALONE in wants, _TOGETHER in wants)


def _own() -> None:
    for idea in ideas.own(session.journal()):
        with st.container(horizontal=True, vertical_alignment="center"):
            say(idea.name)
            st.button(
                "Delete", key=f"delete-{idea.id}", type="tertiary", on_click=attempt, args=(ideas.remove, idea.id)
            )
    st.text_input("A short name", max_chars=MAX_NAME, key="idea-name", on_change="ignore")
    drafts.text_box("What exactly (optional)", _DETAIL, max_chars=MAX_DETAIL)
    with st.container(horizontal=True):
        st.selectbox("Area", get_args(Area), format_func=str.title, key="idea-area", width=150)
        st.number_input("Minutes", 1, MAX_MINUTES, 30, 5, key="idea-minutes", width=150)
        st.selectbox("Cost", cards.COSTS, format_func=cards.COSTS.__getitem__, key="idea-cost", width=150)
        st.selectbox("Effort", get_args(Effort), format_func=str.capitalize, key="idea-effort", width=150)
        st.selectbox("Company", cards.COMPANY, 1, cards.COMPANY.__getitem__, key="idea-company", width=200)
    st.button("Add the idea", type="primary", on_click=_add)


def _add() -> None:
    fields = {
        field: st.session_state[f"idea-{field}"] for field in ("name", "area", "minutes", "cost", "effort", "company")
    }

    def add(journal: Journal) -> None:
        ideas.add(journal, Idea(detail=drafts.typed_text(_DETAIL), **fields))

    if attempt(add):
        st.toast(f"{literal(fields['name'])} is among your ideas.")
        st.session_state["idea-name"] = ""
        drafts.finish(_DETAIL)

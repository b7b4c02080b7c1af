"""The first tab: the meter at a glance, what I have accepted, and the best suggestion of each kind."""

import datetime as dt

import streamlit as st

from journal.model.wording import counted
from journal.services import habits
from journal.services.explore import choices, meter, suggestions
from journal.ui import session
from journal.ui.explore import cards
from journal.ui.explore.meter import summary
from journal.ui.parts import attempt, heading, notice, say
from journal.ui.words import literal

_ASKED_AT_ONCE = 30


def show(today: dt.date) -> None:
    journal = session.journal()
    summary(meter.read(journal, today))
    if accepted := choices.waiting(journal, today):
        heading("On your list")
        for each in accepted:
            with st.container(border=True):
                cards.follow_up(each, today)
    heading("Worth trying", "upper confidence bound")
    best = suggestions.leading(journal, today)
    if len(best) > 1:
        say("What could turn out best for you comes first.", quiet=True)
    elif not best:
        notice("There is nothing to suggest just now. You can add ideas of your own under Ideas.")
    for suggestion in best:
        with st.container(border=True):
            cards.offer(suggestion, today)
    _ask_what_is_fair_game()


def _ask_what_is_fair_game() -> None:
    waiting = [habit.name for habit in suggestions.awaiting_consent(session.journal())]
    if not waiting:
        return
    box = st.expander(f"Which of your habits may be suggested? ({len(waiting)})", key="fair-game", on_change="rerun")
    if not box.open:
        return
    with box, st.form("fair-game-form", border=False, clear_on_submit=True):
        say(
            "A habit is suggested only once you have said that it may be. Pick those that are yours to choose.",
            quiet=True,
        )
        st.pills(
            "Done most often", waiting[:_ASKED_AT_ONCE], selection_mode="multi", format_func=literal, key="fair-often"
        )
        if rest := waiting[_ASKED_AT_ONCE:]:
            st.multiselect("The others", rest, placeholder="Find a habit", key="fair-rest")
        st.form_submit_button("These may be suggested", on_click=_allow, args=(waiting,))


def _allow(waiting: list[str]) -> None:
    picked = {*st.session_state.get("fair-often", ()), *st.session_state.get("fair-rest", ())}
    allowed = [name for name in waiting if name in picked and attempt(habits.change, name, fair_game=True)]
    if allowed:
        st.toast(f"{counted(len(allowed), 'habit')} may now be suggested.")

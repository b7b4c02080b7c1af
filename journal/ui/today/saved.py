"""What Today says after a save."""

import datetime as dt

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from journal.model.episode import Episode
from journal.model.wording import day_name
from journal.services import habits
from journal.ui import session
from journal.ui.parts import attempt, notice, scroll_up
from journal.ui.words import literal, signed

_SURPRISE = "surprise"


def confirm(slot: DeltaGenerator, saved: Episode, today: dt.date) -> None:
    """Say at once that it is saved."""
    if st.session_state.get("confirmed") != saved.id:
        st.session_state["confirmed"] = saved.id
        scroll_up()
    with slot:
        lead = "Saved." if saved.day == today else f"Saved for {day_name(saved.day)}."
        notice(st.session_state.get(_SURPRISE, {}).get(saved.id, ""), lead)


def work_out_surprise(saved: Episode) -> None:
    """Have the confirmation say how the episode compared with what was expected. This waits for the learner."""
    from journal.services import surprise

    text = ""
    if found := surprise.of_episode(session.journal(), saved.id):
        sds = abs(found.size) / found.usual_size
        way = "better" if found.size > 0 else "harder"
        verdict = "About as expected" if sds < 0.7 else f"{'A little' if sds < 1.5 else 'Much'} {way} than expected"
        text = f"{verdict}: {signed(found.reward)} against {signed(found.expected)}. "
        text += f"The surprise (TD error) is {signed(round(found.reward, 1) - round(found.expected, 1))}."
    st.session_state[_SURPRISE] = {saved.id: text}


def offer_merges(saved: Episode) -> None:
    """If a habit that was typed for the first time looks like an older one, ask whether they are the same."""
    for name, alike in habits.possible_slips(session.journal(), [action.name for action in saved.actions]).items():
        label = literal(f"“{name}” is new. Did you mean “{alike}”? Merge them")
        st.button(label, on_click=_merge, args=(name, alike))


def _merge(name: str, into: str) -> None:
    if attempt(habits.merge, name, into):
        st.rerun()  # the button is in the form's fragment, and the rest of the page shows the name too

"""Naming, weighing and archiving goals."""

from collections.abc import Sequence

import numpy as np
import streamlit as st

from journal.model.goal import FELT, Goal
from journal.model.settings import MAX_WEIGHT
from journal.model.text import MAX_NAME, name_key
from journal.model.wording import counted
from journal.services import goals, history
from journal.ui import session
from journal.ui.parts import attempt, heading, notice, say
from journal.ui.words import literal

IDEAS = ("Health", "Work", "Love", "Money", "Friendship", "Learning")


def show() -> None:
    current = history.load(session.journal())
    say(
        "An episode's reward is the weighted average of whatever you rated on it. New weights re-value your whole"
        " history, and leave everything you entered as it is."
    )
    _sliders(current.felt_weight, current.goals)
    if left_out := int((np.isnan(current.reward) & ~np.isnan(current.felt)).sum()):
        notice(f"With “{FELT}” at 0, the learner leaves out {counted(left_out, 'episode')} with no goal that counts.")
    heading("Add a goal", level=3)
    new_goal(current.goals)
    with st.expander("Rename or archive a goal"):
        _manage(current.goals)


def _sliders(felt: float, known: Sequence[Goal]) -> None:
    def slider(label: str, weight: float, key: str) -> float:
        # The saved weight is in the key, so that a change made in another tab shows here and is not undone.
        return st.slider(label, 0.0, MAX_WEIGHT, float(weight), 0.5, format="%g", key=f"weight-{key}-{weight}")

    with st.form("weights"):
        felt = slider(FELT, felt, "felt")
        chosen = {goal.name: slider(_label(goal), goal.weight, goal.id) for goal in known}
        if st.form_submit_button("Save weights", type="primary") and attempt(goals.weigh, felt, chosen):
            st.toast("Saved. Your history has been re-valued.")
            st.rerun()


def new_goal(known: Sequence[Goal]) -> None:
    """One tap for a common goal, or a name of one's own."""
    taken, name = {name_key(goal.name) for goal in known}, None
    with st.container(horizontal=True):
        for idea in IDEAS:
            if name_key(idea) not in taken and st.button(idea, icon=":material/add:"):
                name = idea
    with st.form(f"new-goal-{len(known)}", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        typed = st.text_input("A goal of your own", max_chars=MAX_NAME)
        if st.form_submit_button("Add"):
            name = typed
    if name is not None and attempt(goals.add, name):
        st.rerun()


def _manage(known: Sequence[Goal]) -> None:
    by_id = {goal.id: goal for goal in known}
    goal = by_id[st.selectbox("Goal", list(by_id), format_func=lambda chosen: by_id[chosen].name)]
    with st.form(f"rename-{goal.id}", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.text_input("Name", goal.name, max_chars=MAX_NAME)
        renamed = st.form_submit_button("Rename")
    changed = renamed and attempt(goals.change, goal.name, name=name)
    if goal.archived:
        changed |= st.button("Bring it back") and attempt(goals.change, goal.name, archived=False)
    else:
        changed |= st.button("Archive") and attempt(goals.retire, goal.name)
    say(
        "An archived goal is no longer offered when you log. Its ratings are kept, and count unless its weight is 0."
        " A goal that was never rated is simply removed.",
        quiet=True,
    )
    if changed:
        st.rerun()


def _label(goal: Goal) -> str:
    return literal(goal.name) + " (archived)" * goal.archived

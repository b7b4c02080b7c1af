"""Renaming, grouping, archiving and merging habits."""

import streamlit as st

from journal.model.habit import Habit
from journal.model.text import MAX_NAME, tidy_name
from journal.model.wording import counted
from journal.services import habits
from journal.ui import session
from journal.ui.kinds import KIND_HINTS, KIND_QUESTION, KINDS
from journal.ui.parts import attempt, notice, say
from journal.ui.words import literal


def show_habit_settings() -> None:
    known = {habit.name: habit for habit in habits.everything(session.journal())}
    if not known:
        notice("Add a habit when you log an episode. You can then rename, group and merge your habits here.")
        return
    names = sorted(known, key=lambda name: known[name].archived)
    name = st.selectbox(
        "Habit to change", names, format_func=lambda name: name + " (archived)" * known[name].archived, key="habit"
    )
    groups = sorted({habit.group for habit in known.values()} - {""})
    _edit(known[name], groups)
    if len(known) > 1:
        _merge(name, [other for other in names if other != name])
        _group_several(names, groups)


def _edit(habit: Habit, groups: list[str]) -> None:
    def key(field: str) -> str:
        return f"habit-{hash(habit)}-{field}"

    def save() -> None:
        fields = ("name", "group", "unit", "weekly_target", "kind", "fair_game", "archived")
        changes = {field: st.session_state[key(field)] for field in fields}
        if attempt(habits.change, habit.name, **changes):
            st.session_state["habit"] = tidy_name(changes["name"])
            st.toast("Saved.")

    with st.form(key("form")):
        st.text_input("Name", habit.name, MAX_NAME, key("name"))
        with st.container(horizontal=True):
            _ask_group("Group (choose or type)", groups, key("group"), habit.group)
            st.text_input("Unit for amounts", habit.unit, MAX_NAME, key("unit"), placeholder="min, cups, km")
        st.selectbox(
            "Weekly target",
            [None, *range(1, 8)],
            habit.weekly_target or 0,
            format_func=lambda days: f"{counted(days, 'day')} a week" if days else "No target",
            key=key("weekly_target"),
            placeholder="No target",
        )
        kind = list(KINDS).index(habit.kind)
        st.radio(KIND_QUESTION, list(KINDS), kind, KINDS.__getitem__, key("kind"), captions=[*KIND_HINTS.values()])
        st.toggle("Explore may suggest it", habit.fair_game, key("fair_game"))
        st.toggle("Archived: hidden when logging, history kept", habit.archived, key("archived"))
        st.form_submit_button("Save habit", type="primary", on_click=save)


def _ask_group(label: str, groups: list[str], key: str, present: str = "") -> None:
    choices = ["", *groups]
    st.selectbox(label, choices, choices.index(present), lambda name: name or "No group", key, accept_new_options=True)


def _merge(name: str, others: list[str]) -> None:
    def merge(target: str) -> None:
        if attempt(habits.merge, name, target):
            st.session_state["habit"] = target
            st.toast(literal(f"Merged into {target}."))

    alike = habits.lookalike(name, others)
    with st.expander("Merge it with another habit", expanded=bool(alike)):
        if alike:
            say(f"“{name}” looks like “{alike}”. If they are the same habit, you can merge them.", quiet=True)
        if target := st.selectbox(literal(f"Merge {name} into"), others, None, placeholder="Choose a habit"):
            say(f"Every episode with “{name}” will say “{target}” instead. They cannot be split again.", quiet=True)
            st.button("Merge them", on_click=merge, args=(target,))


def _group_several(names: list[str], groups: list[str]) -> None:
    def apply() -> None:
        group = st.session_state["new-group"]
        if all(attempt(habits.change, name, group=group) for name in st.session_state["grouped"]):
            st.toast("Saved.")

    with st.expander("Group several habits at once"), st.form("group-several", clear_on_submit=True, border=False):
        st.multiselect("Habits to group", names, key="grouped", placeholder="Choose habits")
        _ask_group("Into the group (choose or type)", groups, "new-group")
        st.form_submit_button("Group them", on_click=apply)

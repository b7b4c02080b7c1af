"""Ticking habits: a tap each, with the likely ones first."""

from collections import defaultdict

import streamlit as st

from journal.model.habit import Habit
from journal.model.text import MAX_NAME, name_key, tidy_name
from journal.services.habits import lookalike
from journal.ui.editor.form import Form
from journal.ui.words import literal

SHOW_ALL_UP_TO = 12
LIKELY = 10


def pick_habits(form: Form, likely_first: list[Habit]) -> None:
    """Draw the habits. Those already on the episode are always in view, even if archived."""
    form.habit_fields = []
    done = [action.name for action in form.base.actions]
    others = [habit for habit in likely_first if habit.name not in done]
    in_view = len(others) if len(likely_first) <= SHOW_ALL_UP_TO else max(LIKELY - len(done), 0)
    _pills(form, "What did you do?", "likely", done + [habit.name for habit in others[:in_view]], done)
    if rest := others[in_view:]:
        with st.expander(f"More habits ({len(rest)})", type="compact", key=f"more-habits-{form.topic}"):
            for group, names in _grouped(rest).items():
                _pills(form, literal(group or "Other"), f"group {group}", names, [])
    known = [*done, *(habit.name for habit in others)]
    st.text_input(
        "Add a habit",
        placeholder="Add a habit" if known else "What did you do? Type a habit",
        icon=":material/add:",
        label_visibility="collapsed",
        max_chars=MAX_NAME,
        autocomplete="off",
        on_change=_take_typed,
        args=(form, known),
        **form.start("new-habit", ""),
    )
    _pills(form, "Added", "typed", form.typed_habits, [])
    for name in form.value("habits", (), "typed") or ():
        if name not in known and (alike := lookalike(name, known)):
            st.button(
                literal(f"Did you mean {alike}? Use it instead of {name}"),
                key=form.key("instead", name),
                on_click=_tick,
                args=(form, alike, name),
            )


def _grouped(habits: list[Habit]) -> dict[str, list[str]]:
    groups = defaultdict(list)
    for habit in habits:
        groups[habit.group].append(habit.name)
    return dict(sorted(groups.items(), key=lambda group: not group[0]))


def _pills(form: Form, label: str, section: str, names: list[str], ticked: list[str]) -> None:
    if names:
        options = form.start("habits", ticked, section)
        form.habit_fields.append(options["key"])
        # A tap needs no answer from the server, unless the amounts are showing and must follow it.
        on_change = "rerun" if form.detailed else "ignore"
        st.pills(label, names, selection_mode="multi", format_func=literal, on_change=on_change, **options)  # type: ignore[call-overload]


def _take_typed(form: Form, known: list[str]) -> None:
    if typed := tidy_name(form.value("new-habit", "")):
        _tick(form, next((name for name in (*known, *form.typed_habits) if name_key(name) == name_key(typed)), typed))
    st.session_state[form.key("new-habit")] = ""


def _tick(form: Form, name: str, instead_of: str = "") -> None:
    def with_name(names: list[str]) -> list[str]:
        return [other for other in names if other not in (name, instead_of)] + [name]

    key = form.key("habits", "typed")
    form.typed_habits = with_name(form.typed_habits)
    st.session_state[key] = with_name(st.session_state.get(key) or [])
    form.habit_fields.append(key)  # a Save in the same instant must see it

"""Ticking habits and people: a tap each, with the likely ones first, and a box to type a new one."""

from collections import defaultdict

import streamlit as st

from journal.model.habit import Habit
from journal.model.text import MAX_NAME, name_key, tidy_name
from journal.services.habits import lookalike
from journal.ui.editor.form import Form, Part
from journal.ui.words import literal

PEOPLE_IN_VIEW = 12


def pick_habits(form: Form, likely: list[Habit], others: list[Habit]) -> None:
    """Draw the habits. Those already on the episode are always in view, even if archived."""
    form.pills["habits"] = []
    done = [action.name for action in form.base.actions]
    in_view = list(dict.fromkeys([*done, *(habit.name for habit in likely)]))
    _pills(form, "habits", "What did you do?", "likely", in_view, done)
    if rest := [habit for habit in others if habit.name not in done]:
        with form.drawer("more-habits", f"More habits ({len(rest)})"):
            for group, names in _grouped(rest).items() if "more-habits" in form.opened else ():
                _pills(form, "habits", literal(group or "Other"), f"group {group}", names, [])
    _type_one(form, "habits", "Add a habit", [*in_view, *(habit.name for habit in rest)])


def pick_people(form: Form, likely_first: list[str]) -> None:
    form.pills["people"] = []
    present = [person.name for person in form.base.people]
    known = list(dict.fromkeys([*present, *likely_first]))
    _pills(form, "people", "Who were you with?", "likely", known[: max(PEOPLE_IN_VIEW, len(present))], present)
    _type_one(form, "people", "Add a person", known)


def _grouped(habits: list[Habit]) -> dict[str, list[str]]:
    groups = defaultdict(list)
    for habit in habits:
        groups[habit.group].append(habit.name)
    return dict(sorted(groups.items(), key=lambda group: not group[0]))


def _pills(form: Form, part: Part, label: str, section: str, names: list[str], ticked: list[str]) -> None:
    if names:
        options = form.start(part, ticked, section)
        form.pills[part].append(options["key"])
        # A tap needs no answer from the server, unless the details or a lesson must follow it.
        options["on_change"] = "rerun" if "details" in form.opened or form.cues.intersection(names) else "ignore"
        st.pills(label, names, selection_mode="multi", format_func=literal, **options)


def _type_one(form: Form, part: Part, label: str, known: list[str]) -> None:
    # Typed names have pills of their own: setting the others from here could undo a tap made in the same instant.
    st.text_input(
        label,
        placeholder=label,
        icon=":material/add:",
        label_visibility="collapsed",
        max_chars=MAX_NAME,
        autocomplete="off",
        on_change=_take_typed,
        args=(form, part, known),
        **form.start(f"new-{part}", ""),
    )
    _pills(form, part, "Added", "typed", form.typed.get(part, []), [])
    for name in form.value(part, (), "typed") or ():
        if name not in known and (alike := lookalike(name, known)):
            suggestion = literal(f"Did you mean {alike}? Use it instead of {name}")
            st.button(suggestion, key=form.key(f"instead-{part}", name), on_click=_tick, args=(form, part, alike, name))


def _take_typed(form: Form, part: Part, known: list[str]) -> None:
    if typed := tidy_name(form.value(f"new-{part}", "")):
        same = (name for name in (*known, *form.typed.get(part, ())) if name_key(name) == name_key(typed))
        _tick(form, part, next(same, typed))
    st.session_state[form.key(f"new-{part}")] = ""


def _tick(form: Form, part: Part, name: str, instead_of: str = "") -> None:
    def with_name(names: list[str] | None) -> list[str]:
        return [other for other in names or () if other not in (name, instead_of)] + [name]

    key = form.key(part, "typed")
    form.typed[part] = with_name(form.typed.get(part))
    st.session_state[key] = with_name(st.session_state.get(key))
    form.pills[part].append(key)  # a Save in the same instant must see it

"""The parts of an episode that stay out of the way until they are wanted."""

import streamlit as st

from journal.model.episode import FIRST_DAY
from journal.services import episodes, goals, habits
from journal.ui import session
from journal.ui.cards import photo_tag
from journal.ui.editor.form import Form, face_of
from journal.ui.editor.pickers import pick_people
from journal.ui.words import REWARDS, STATES, literal

MAX_PHOTO_MB = 60


def show_details(form: Form) -> None:
    base = form.base
    _scale(form, "How did you show up beforehand? (state)", STATES, "state", base.state)
    _amounts(form)
    with st.container(horizontal=True):
        first_day = session.today() if form.is_for_now() else base.day
        last_day = max(session.now().date(), base.day)
        st.date_input(
            "Day", None, min_value=FIRST_DAY, max_value=last_day, format="YYYY-MM-DD", **form.start("day", first_day)
        )
        st.time_input("Time" if base.revision else "Time, if not now", None, step=60, **form.start("time", base.time))
    _people(form)
    _goals(form)
    _photos(form)


def _scale(form: Form, label: str, names: dict[int, str], field: str, stored: float | None, about: str = "") -> None:
    st.segmented_control(
        label,
        list(names),
        format_func=names.__getitem__,
        width="stretch",
        **form.start(field, face_of(stored), about),
    )


def _amounts(form: Form) -> None:
    units = habits.units(session.journal())
    stored = {action.name: action.amount for action in form.base.actions}
    if names := form.names("habits"):
        with st.container(horizontal=True):
            for name in names:
                label = literal(f"{name}, {units.get(name, 'amount')}")
                st.number_input(
                    label, value=None, step=1.0, format="%g", width=140, **form.start("amount", stored.get(name), name)
                )
    else:
        st.caption("Tick a habit to give it an amount.")


def _people(form: Form) -> None:
    stored = {person.name: person.reward for person in form.base.people}
    pick_people(form, episodes.people(session.journal()))
    for name in form.names("people"):
        _scale(form, literal(f"How was it for {name}?"), REWARDS, "person", stored.get(name), name)


def _goals(form: Form) -> None:
    stored = {goal.name: goal.reward for goal in form.base.goals}
    names = list(dict.fromkeys([*stored, *(goal.name for goal in goals.everything(session.journal()))]))
    st.session_state[form.key("goal-names")] = names
    for name in names:
        _scale(form, literal(f"How was it for your goal “{name}”?"), REWARDS, "goal", stored.get(name), name)


def _photos(form: Form) -> None:
    for number, photo in enumerate(form.base.photos, 1):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.html(f'<div class="photos">{photo_tag(form.base, photo)}</div>', width=150)
            st.checkbox(f"Remove photo {number}", **form.start("drop-photo", False, photo))
    st.file_uploader(
        "Photos",
        type=["jpg", "jpeg", "png", "heic", "heif", "webp", "avif", "gif"],
        accept_multiple_files=True,
        max_upload_size=MAX_PHOTO_MB,
        key=form.key("photos"),
    )

"""Drawing the form."""

import datetime as dt
from collections.abc import Callable
from dataclasses import replace

import streamlit as st

from journal.model.episode import Episode
from journal.model.habit import Habit
from journal.model.wording import day_name
from journal.services import habits
from journal.services.replay.cues import cue_habits
from journal.ui import drafts, session
from journal.ui.cards import show_episode
from journal.ui.editor.details import show_details
from journal.ui.editor.form import TODAY, Form, face_of
from journal.ui.editor.pickers import pick_habits
from journal.ui.editor.saving import close, open_form, save
from journal.ui.parts import faces, say, show_problem
from journal.ui.words import reward_name

Offer = tuple[list[Habit], list[Habit]]  # the likely habits, and the others


def topic_of(subject: dt.date | Episode) -> str:
    """The topic of the draft for a new episode on a day, or for an edit."""
    return f"edit-{subject.id}" if isinstance(subject, Episode) else f"day-{subject}"


def offer() -> Offer:
    return habits.by_likelihood(session.journal(), session.today())


def log_episode(day: dt.date, then: Callable[[], None] | None = None, offered: Offer | None = None) -> None:
    """The form for a new episode: Today's own or, with `then` to call when it closes, one for a particular day."""
    form = open_form(topic_of(day) if then else TODAY, Episode(day), then)
    if form.topic == TODAY:
        form.cues = cue_habits(session.journal())
    _draw(form, offered or offer())


def edit_episode(episode: Episode, then: Callable[[], None]) -> None:
    """The form for a stored episode. `then` is called when it is saved or cancelled."""
    form = open_form(topic_of(episode), episode, then)
    if form.base.revision == episode.revision:
        form.base = replace(form.base, goals=episode.goals)  # one may have been renamed since the form was opened
    _draw(form, offer())


def _draw(form: Form, offered: Offer) -> None:
    base, today = form.base, session.today()
    if base.revision:
        say(f"Editing: {day_name(base.day, today)}" + (f", {base.time:%H:%M}" if base.time else ""), quiet=True)
    faces("How was it? (reward)", on_change="ignore", **form.start("reward", face_of(base.reward)))
    if base.hindsight is not None:
        say(
            f"This is your first rating. In hindsight you said “{reward_name(base.hindsight)}”, which counts.",
            quiet=True,
        )
    # Parts that can grow have containers of their own. Otherwise Save would be drawn anew, perhaps while it is pressed.
    with st.container():
        pick_habits(form, *offered)
    with st.container():
        drafts.text_box(
            "Note", form.topic, base.note, placeholder="A few words, if you like", label_visibility="collapsed"
        )
    with form.drawer("details", "State, amounts, day, people, photos"):
        if "details" in form.opened:
            show_details(form)
    day = form.value("day", today) or today
    label = "Save changes" if base.revision else "Save" if day == today else f"Save for {day_name(day)}"
    with st.container(key=f"save-bar-{form.topic}", gap="xsmall"):
        if form.problem:
            show_problem(form.problem)
        with st.container(horizontal=True):
            st.button(label, type="primary", width="stretch", key=form.key("save"), on_click=save, args=(form,))
            if form.then:
                st.button("Cancel", key=form.key("cancel"), on_click=close, args=(form,))
    if form.clash:
        with st.container(border=True):
            show_episode(form.clash, today)

"""Opening a form, and saving or closing it."""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import cast

import streamlit as st

from journal.errors import ConflictError, JournalError
from journal.model.episode import Episode
from journal.model.photo import develop
from journal.services import episodes
from journal.ui import drafts, session
from journal.ui.editor.form import TAPPED, TODAY, Form

DOUBLE_TAP_SECONDS = 5
CONFIRM_SECONDS = 120


def open_form(topic: str, base: Episode, then: Callable[[], None] | None) -> Form:
    """The form on a topic: the one already open, or a new one that starts from `base`. `then` follows its closing."""
    form: Form | None = st.session_state.get(f"form-{topic}")
    if form and form.saved:
        close(form)
    turn, generation = st.session_state.get(f"numbers-{topic}", (0, 0))
    return cast(Form, st.session_state.setdefault(f"form-{topic}", Form(topic, turn, generation, base, then)))


def close(form: Form) -> None:
    """Forget a form and its draft. Another tap can cut this short at any line, so it is safe to do again."""
    if st.session_state.get(f"form-{form.topic}") is not form:
        return
    if form.saved and form.topic == TODAY:
        st.session_state["saved"] = form.saved, time.monotonic()
    if form.then:
        form.then()
    # New widgets take the browser longer than all else in a save, so Today keeps those that hold nothing.
    if form.topic != TODAY or drafts.typed_text(TODAY):
        drafts.finish(form.topic)
    is_plain = form.is_plain()
    st.session_state[f"numbers-{form.topic}"] = form.turn + 1, form.generation + (not is_plain)
    del st.session_state[f"form-{form.topic}"]
    spent = tuple(map(form.key, TAPPED if is_plain else (*TAPPED, "")))
    for key in [key for key in st.session_state if str(key).startswith(spent)]:
        del st.session_state[key]


def save(form: Form) -> None:
    """Save a form, once, and close it. If that fails, it stays open as it is and says why."""
    with form.saving:  # the two halves of a double tap run in threads of their own
        form.saved = form.saved or _store(form)
    if form.saved:
        close(form)


def _store(form: Form) -> Episode | None:
    journal, form.problem = session.journal(), ""
    try:
        episode = form.episode()
        new_photos = [develop(upload.getvalue()) for upload in form.value("photos", None) or ()]
        if episode.is_blank and not new_photos and just_saved(DOUBLE_TAP_SECONDS):
            return None  # a slow second tap has hit the fresh form
        return episodes.save(journal, episode, new_photos)
    except ConflictError as error:
        form.clash = episodes.get(journal, form.base.id)
        form.base = replace(form.clash, binned_at=None) if form.clash else form.base
        form.problem = f"{error} That version is below. Save again to replace it with yours, or cancel to keep it."
    except JournalError as error:
        form.problem = str(error)
    return None


def just_saved(seconds: float = CONFIRM_SECONDS) -> Episode | None:
    """The episode that was saved on Today a moment ago."""
    episode, when = st.session_state.get("saved", (None, 0))
    return episode if time.monotonic() - when < seconds else None


def in_progress() -> Episode | None:
    """What is filled in on Today but not saved yet."""
    form: Form | None = st.session_state.get(f"form-{TODAY}")
    try:
        return form.episode() if form else None
    except JournalError:
        return None

"""Opening a form, and saving or closing it."""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any, cast

import streamlit as st

from journal.errors import ConflictError, JournalError
from journal.model.episode import Episode
from journal.model.photo import develop
from journal.services import episodes
from journal.ui import drafts, session
from journal.ui.editor.form import TODAY, Form

DOUBLE_TAP_SECONDS = 5
CONFIRM_SECONDS = 120
_SAVED_TAPS = "saved-taps"


def open_form(topic: str, base: Episode, then: Callable[[], None] | None) -> Form:
    """The form on a topic: the one already open, or a new one that starts from `base`. `then` follows its closing."""
    form: Form | None = st.session_state.get(f"form-{topic}")
    if form and form.saved:
        close(form)
    if topic == TODAY:
        _clear_saved_taps()
    generation = st.session_state.get(f"generation-{topic}", 0)
    return cast(Form, st.session_state.setdefault(f"form-{topic}", Form(topic, generation, base, then)))


def close(form: Form) -> None:
    """Forget a form and its draft. Another tap can cut this short at any line, so it is safe to do again."""
    if st.session_state.get(f"form-{form.topic}") is not form:
        return
    if form.saved and form.topic == TODAY:
        st.session_state["saved"] = form.saved, time.monotonic()
    if form.then:
        form.then()
    # New widgets take the browser longer than all else in a save, so Today keeps those that it can.
    if form.topic != TODAY or drafts.typed_text(TODAY):
        drafts.finish(form.topic)
    if form.is_plain():
        st.session_state[_SAVED_TAPS] = form.taps()
        del st.session_state[f"form-{form.topic}"]
        return
    st.session_state[f"generation-{form.topic}"] = form.generation + 1
    del st.session_state[f"form-{form.topic}"]
    for key in [key for key in st.session_state if str(key).startswith(form.key(""))]:
        del st.session_state[key]


def _uncleared_taps() -> dict[str, Any]:
    """Of the face and ticks that Today last saved, those that the browser still reports."""
    saved = st.session_state.get(_SAVED_TAPS, {})
    return {key: value for key, value in saved.items() if st.session_state.get(key) == value}


def _clear_saved_taps() -> None:
    taps = st.session_state[_SAVED_TAPS] = _uncleared_taps()
    st.session_state.update({key: [] if isinstance(value, list) else None for key, value in taps.items()})


def trust_taps() -> None:
    """From now on take the same face and ticks as a new episode. Doubting them for longer could lose one."""
    st.session_state.pop(_SAVED_TAPS, None)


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
        is_echo = form.is_plain() and not episode.note and form.taps() == _uncleared_taps()
        if (episode.is_blank or is_echo) and not new_photos and just_saved(DOUBLE_TAP_SECONDS):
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

"""Reflections under an episode, wherever it is listed."""

import datetime as dt
from collections.abc import Callable, Sequence

import streamlit as st

from journal.model.episode import Episode
from journal.services.replay import answers
from journal.ui import session
from journal.ui.parts import attempt
from journal.ui.replay import answer_form
from journal.ui.replay.writing import show_writing
from journal.ui.words import day_name


def show_reflections(episodes: Sequence[Episode], today: dt.date) -> Callable[[Episode], None]:
    """Read the reflections of a page of episodes at once, and return what draws those of each."""
    found = answers.reflections(session.journal(), (episode.id for episode in episodes))

    def draw(episode: Episode) -> None:
        for reflection in found.get(episode.id, ()):
            caption = f"Reflection · {day_name(reflection.day, today)}\n{reflection.question}"
            show_writing(reflection, caption.strip())
        if st.session_state.get("reflecting") == episode.id:
            show_form(episode, today)
        elif st.session_state.get("rated-again") == episode.id:
            from journal.ui.replay.changes import show_rerating  # loads the learner, which Today does without

            show_rerating(st.session_state.pop("rated-again"))

    return draw


def reflect_on(episode_id: str | None) -> None:
    """A button's callback: open the form for a new reflection under an episode, or under none."""
    st.session_state["reflecting"] = episode_id


def show_form(episode: Episode, today: dt.date) -> None:
    answer_form.draw(episode)
    with st.container(horizontal=True):
        st.button("Save reflection", type="primary", key=f"reflect-{episode.id}", on_click=_save, args=(episode, today))
        st.button("Discard", key=f"unreflect-{episode.id}", on_click=_close, args=(episode,))


def _save(episode: Episode, today: dt.date) -> None:
    if attempt(answer_form.save, episode, today):
        if answer_form.new_rating(episode) is not None:
            st.session_state["rated-again"] = episode.id
        _close(episode)


def _close(episode: Episode) -> None:
    answer_form.clear(episode)
    reflect_on(None)

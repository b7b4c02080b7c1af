"""The form for a new reflection under a listed episode."""

import datetime as dt

import streamlit as st

from journal.model.episode import Episode
from journal.ui.parts import attempt
from journal.ui.replay import answer_form
from journal.ui.replay.reflections import reflect_on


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

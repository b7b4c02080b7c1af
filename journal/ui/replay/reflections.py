"""Reflections under an episode, wherever it is listed."""

import datetime as dt
from collections.abc import Callable, Sequence

import streamlit as st

from journal.model.episode import Episode
from journal.model.wording import day_name
from journal.services.replay import answers
from journal.ui import reruns, session
from journal.ui.replay.writing import show_writing


def show_reflections(episodes: Sequence[Episode], today: dt.date) -> Callable[[Episode], None]:
    """Read the reflections of a page of episodes at once, and return what draws those of each."""
    found = answers.reflections(session.journal(), (episode.id for episode in episodes))

    def draw(episode: Episode) -> None:
        for reflection in found.get(episode.id, ()):
            caption = f"Reflection · {day_name(reflection.day, today)}\n{reflection.question}"
            show_writing(reflection, caption.strip())
        # These two load numpy and the learner, which Today opens without.
        if st.session_state.get("reflecting") == episode.id:
            from journal.ui.replay.reflecting import show_form

            show_form(episode, today)
        elif st.session_state.get("rated-again") == episode.id:
            from journal.ui.replay.changes import show_rerating

            show_rerating(reruns.once("rated-again"))

    return draw


def reflect_on(episode_id: str | None) -> None:
    """A button's callback: open the form for a new reflection under an episode, or under none."""
    st.session_state["reflecting"] = episode_id

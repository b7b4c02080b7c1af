"""A list of episodes that can be starred, edited in place and deleted with undo."""

import datetime as dt
from collections.abc import Callable, Sequence
from functools import partial

import streamlit as st

from journal.model.episode import Episode
from journal.services import drafts, episodes, habits
from journal.ui import reruns, session
from journal.ui.cards import show_episode
from journal.ui.editor import edit_episode, topic_of
from journal.ui.parts import attempt, notice
from journal.ui.replay.reflections import reflect_on, show_reflections


def show_timeline(shown: Sequence[Episode], today: dt.date) -> None:
    journal = session.journal()
    units, unsaved = habits.units(journal), drafts.topics(journal)
    show_reflections_of = show_reflections(shown, today)
    editing: set[str] = st.session_state.setdefault("editing", set())
    undo_at, binned = reruns.once("binned", (None, None))
    for place, episode in enumerate([*shown, None]):
        if binned and place == min(undo_at, len(shown)):
            _offer_undo(binned)
        if episode is None:
            break
        with st.container(border=True, key=f"episode-{episode.id}", gap="xsmall"):
            if episode.id in editing:
                edit_episode(episode, partial(editing.discard, episode.id))
            else:
                show_episode(episode, today, units)
                if topic_of(episode) in unsaved:
                    notice("You were editing this. Press Edit to get your unsaved text back.")
                show_reflections_of(episode)
                _buttons(episode, place, editing)


def _buttons(episode: Episode, place: int, editing: set[str]) -> None:
    def button(label: str, icon: str, action: Callable[[], None]) -> None:
        st.button(label, key=f"{icon}-{episode.id}", icon=f":material/{icon}:", type="tertiary", on_click=action)

    def delete() -> None:
        if attempt(episodes.move_to_bin, episode.id):
            st.session_state["binned"] = place, episode.id

    with st.container(horizontal=True, gap="medium", key=f"episode-buttons-{episode.id}"):
        button("Edit", "edit", partial(editing.add, episode.id))
        button("Reflect", "replay", partial(reflect_on, episode.id))
        star = partial(attempt, episodes.change, episode.id, starred=not episode.starred)
        button("Unstar" if episode.starred else "Star", "star", star)
        button("Delete", "delete", delete)
        if episode.muted:
            button("Unmute", "volume_up", partial(attempt, episodes.change, episode.id, muted=False))


def _offer_undo(episode_id: str) -> None:
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        st.html('<p class="said" role="status">Moved to the bin.</p>')
        st.button("Undo", icon=":material/undo:", on_click=attempt, args=(episodes.restore, episode_id))

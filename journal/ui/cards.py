"""An episode as it is shown everywhere."""

import datetime as dt
from collections.abc import Mapping
from html import escape

import streamlit as st

from journal.model.episode import Episode
from journal.model.wording import day_name
from journal.services import habits
from journal.ui import session
from journal.ui.words import FACES, STATES, action_name, level, reward_name


def show_episode(episode: Episode, today: dt.date | None = None, units: Mapping[str, str] | None = None) -> None:
    """Draw an episode. A list of them should pass in `habits.units`, to save looking them up each time."""
    units = habits.units(session.journal()) if units is None else units
    note = f'<p class="said note" dir="auto">{escape(episode.note)}</p>' if episode.note else ""
    body = _header(episode, today) + _chips(episode, units) + note + _photos(episode)
    st.html(f'<article class="episode">{body}</article>')


def _header(episode: Episode, today: dt.date | None) -> str:
    felt = episode.felt
    face = '<span class="face" aria-hidden="true">✎</span>'
    if felt is not None:
        face = f'<span class="face level{level(felt)}" aria-hidden="true">{FACES[level(felt)]}</span>'
    facts = [day_name(episode.day, today)]
    if episode.time:
        facts.append(f"{episode.time:%H:%M}")
    if episode.state is not None:
        facts.append(f"showed up {STATES[level(episode.state)].lower()}".replace(" ", "\u00a0"))
    if episode.hindsight is not None:
        facts.append(f"in hindsight; at first {reward_name(episode.reward).lower()}")
    star = ' <span role="img" aria-label="Starred">★</span>' if episode.starred else ""
    return (
        f'<div class="top">{face}<div><strong>{reward_name(felt)}{star}</strong>'
        f'<div class="quiet">{" · ".join(facts)}</div></div></div>'
    )


def _chips(episode: Episode, units: Mapping[str, str]) -> str:
    chips = [action_name(action, units.get(action.name, "")) for action in episode.actions]
    for before, ratings in (("with ", episode.people), ("", episode.goals)):
        chips += [
            before + rating.name + ("" if rating.reward is None else f": {reward_name(rating.reward).lower()}")
            for rating in ratings
        ]
    items = "".join(f'<li dir="auto">{escape(chip)}</li>' for chip in chips)
    return f'<ul class="chips">{items}</ul>' if chips else ""


def photo_tag(episode: Episode, photo: str) -> str:
    """A thumbnail that links to the whole photo."""
    address = f"/photos/{session.journal().tag}/{escape(photo)}"
    description = f"Photo {episode.photos.index(photo) + 1} of {day_name(episode.day)}"
    return f'<a href="{address}" target="_blank"><img src="{address}?small" loading="lazy" alt="{description}"></a>'


def _photos(episode: Episode) -> str:
    tags = "".join(photo_tag(episode, photo) for photo in episode.photos)
    return f'<div class="photos">{tags}</div>' if tags else ""

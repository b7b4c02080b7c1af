"""The fields of "when <situation>, I will <action>"."""

import datetime as dt
import re
from collections.abc import Sequence
from dataclasses import asdict
from typing import get_args

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from journal.errors import InvalidInputError
from journal.model.episode import new_id
from journal.model.replay import Lesson, Situation, StateBand
from journal.services import episodes, habits
from journal.services.replay import answers
from journal.ui import drafts, session

_REPEATED_OPENING = re.compile(r"^I( will|['’]ll)\s+", re.IGNORECASE)


def drawer(label: str, topic: str) -> DeltaGenerator:
    """An expander for the fields. It starts open if they hold an unsaved lesson, which could else be saved unseen."""
    if _key("when", topic) not in st.session_state:
        st.session_state[f"lesson-left-{topic}"] = answers.has_draft(session.journal(), topic)
    return st.expander(label, expanded=st.session_state[f"lesson-left-{topic}"], icon=":material/lightbulb:")


def draw(topic: str, likely: Sequence[Situation] = (), saved: Lesson | None = None) -> None:
    """Draw the fields, empty or for a saved lesson. The likely situations are listed first."""
    journal = session.journal()
    begin(topic)
    names = [habit.name for habit in habits.everything(journal) if not habit.archived]
    situations = [
        *([saved.situation] if saved else likely),
        *(Situation(state=state) for state in get_args(StateBand)),
        *(Situation(weekday=weekday) for weekday in range(7)),
        *(Situation(habit=name) for name in names),
        *(Situation(person=name) for name in episodes.people(journal)),
    ]
    st.selectbox(
        "When…",
        list(dict.fromkeys(situations)),
        index=0 if saved else None,
        placeholder="A state, a weekday, a habit or a person",
        key=_key("when", topic),
    )
    drafts.text_box("I will…", topic, saved.action if saved else "", placeholder="do one small, definite thing")
    signs = [
        (saved.shown_by, saved.by_skipping) if saved else (None, False),
        (None, False),
        *((name, skipping) for skipping in (False, True) for name in names),
    ]
    st.selectbox(
        "Count it as followed when…", list(dict.fromkeys(signs)), format_func=_sign_name, key=_key("sign", topic)
    )


def begin(topic: str) -> None:
    st.session_state.setdefault(f"lesson-form-{topic}", new_id())


def is_open(topic: str) -> bool:
    """Whether the fields have been begun and not cleared since. The second half of a double tap finds them cleared."""
    return f"lesson-form-{topic}" in st.session_state


def chosen_situation(topic: str) -> Situation | None:
    return st.session_state.get(_key("when", topic))


def read(topic: str, today: dt.date) -> Lesson | None:
    """What the fields hold, for a callback. None if they were left empty."""
    situation = chosen_situation(topic)
    action = _REPEATED_OPENING.sub("", drafts.typed_text(topic).strip())
    if not action and situation is None:
        return None
    if not action or situation is None:
        raise InvalidInputError("A lesson needs both halves: choose when it applies, and write what you will do.")
    shown_by, by_skipping = st.session_state[_key("sign", topic)]
    return Lesson(action, today, **asdict(situation), shown_by=shown_by, by_skipping=by_skipping)


def clear(topic: str) -> None:
    drafts.finish(topic)
    st.session_state.pop(f"lesson-form-{topic}", None)


def _key(field: str, topic: str) -> str:
    """New after each clearing, so that the browser empties the field too."""
    return f"{field}-{topic}-{st.session_state.get(f'lesson-form-{topic}')}"


def _sign_name(sign: tuple[str | None, bool]) -> str:
    name, skipping = sign
    return "I say so" if name is None else f"I go without “{name}”" if skipping else f"I log “{name}”"

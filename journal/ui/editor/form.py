"""What an open form holds, and saving it."""

import datetime as dt
import threading
import time
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, Literal, cast

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from journal.errors import ConflictError, JournalError
from journal.model.episode import Action, Episode, Rating
from journal.model.photo import develop
from journal.model.text import name_key, tidy_name
from journal.services import episodes
from journal.ui import drafts, session
from journal.ui.words import level

Part = Literal["habits", "people"]
TODAY = "today"  # the topic of the form on the Today page
DOUBLE_TAP_SECONDS = 2
CONFIRM_SECONDS = 120


@dataclass
class Form:
    """A widget that has not been drawn yet leaves its part of the episode as it is in `base`."""

    topic: str
    generation: int  # goes up with each save, which gives every widget a new key and so clears it
    base: Episode
    then: Callable[[], None] | None
    saved: Episode | None = None
    saving: threading.Lock = field(default_factory=threading.Lock)
    pills: dict[Part, list[str]] = field(default_factory=dict)  # the keys of the widgets that hold the ticks
    typed: dict[Part, list[str]] = field(default_factory=dict)
    cues: set[str] = field(default_factory=set)  # habits that bring up a lesson
    opened: set[str] = field(default_factory=set)  # drawers
    problem: str = ""
    clash: Episode | None = None  # the version that was saved elsewhere meanwhile

    def key(self, name: str, about: str = "") -> str:
        """A widget key. Names go in as checksums, because keys become CSS classes."""
        return f"{self.topic}-{self.generation}-{name}" + (f"-{zlib.crc32(about.encode())}" if about else "")

    def start(self, name: str, value: object, about: str = "") -> dict[str, Any]:
        """Give a widget its first value, and return the options that tie it to this form."""
        st.session_state.setdefault(self.key(name, about), value)
        return {"key": self.key(name, about), "persist_state": "session"}

    def drawer(self, name: str, label: str) -> DeltaGenerator:
        """An expander to fill once its name is in `opened`. It stays filled, or closing it would drop uploads."""
        return st.expander(label, type="compact", key=self.key(name), on_change=self.opened.add, args=(name,))

    def value(self, name: str, unset: Any, about: str = "") -> Any:
        return st.session_state.get(self.key(name, about), unset)

    def rating(self, name: str, stored: float | None, about: str = "") -> float | None:
        """A rating between two faces, as imports can give, stays as it is until another face is picked."""
        picked: int | None = self.value(name, face_of(stored), about)
        return stored if picked == face_of(stored) else picked

    def names(self, part: Part) -> list[str]:
        """The habits or people that are ticked or typed. Those that were on the episode keep their order."""
        stored = [item.name for item in (self.base.actions if part == "habits" else self.base.people)]
        if part not in self.pills:
            return stored
        picked = [name for key in self.pills[part] for name in st.session_state.get(key) or ()]
        names = {name_key(name): tidy_name(name) for name in (self.value(f"new-{part}", ""), *picked) if name.strip()}
        kept = [names.pop(name_key(name), "") for name in stored]
        return [*filter(None, kept), *names.values()]

    def episode(self) -> Episode:
        """The episode as it stands in the widgets."""
        base = self.base
        amounts = {action.name: action.amount for action in base.actions}
        people = {person.name: person.reward for person in base.people}
        goals = {goal.name: goal.reward for goal in base.goals}
        goals |= {name: self.rating("goal", goals.get(name), name) for name in self.value("goal-names", ())}
        return replace(
            base,
            **self._moment(),
            reward=self.rating("reward", base.reward),
            state=self.rating("state", base.state),
            note=drafts.typed_text(self.topic),
            actions=tuple(Action(name, self.value("amount", amounts.get(name), name)) for name in self.names("habits")),
            people=tuple(Rating(name, self.rating("person", people.get(name), name)) for name in self.names("people")),
            goals=tuple(Rating(name, reward) for name, reward in goals.items() if reward is not None),
            photos=tuple(photo for photo in base.photos if not self.value("drop-photo", False, photo)),
        )

    def _moment(self) -> dict[str, Any]:
        base = self.base
        day, at = self.value("day", base.day) or base.day, self.value("time", base.time)
        if not base.revision:
            fresh = episodes.begin(session.journal(), session.now(), None if self.is_for_now() else day, at)
            return {name: getattr(fresh, name) for name in ("day", "time", "after_midnight", "zone", "created_at")}
        if day == base.day and _minute(at) == _minute(base.time):
            return {}  # saving again never moves an episode, wherever and whenever that happens
        moved = episodes.begin(session.journal(), session.now(), day, at)
        return {"day": day, "time": at, "after_midnight": at is not None and moved.after_midnight}

    def is_for_now(self) -> bool:
        """With no day chosen, Today's form is saved on whichever day it then is."""
        return self.topic == TODAY and self.key("day") not in st.session_state


def face_of(rating: float | None) -> int | None:
    return None if rating is None else level(rating)


def _minute(at: dt.time | None) -> dt.time | None:
    return at and at.replace(second=0, microsecond=0)


def open_form(topic: str, base: Episode, then: Callable[[], None] | None) -> Form:
    """The form on a topic: the one already open, or a new one that starts from `base`. `then` follows its closing."""
    form: Form | None = st.session_state.get(f"form-{topic}")
    if form and form.saved:
        close(form)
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
    drafts.finish(form.topic)
    st.session_state[f"generation-{form.topic}"] = form.generation + 1
    del st.session_state[f"form-{form.topic}"]
    for key in [key for key in st.session_state if str(key).startswith(form.key(""))]:
        del st.session_state[key]


def save(form: Form) -> None:
    """Save a form, once, and close it. If that fails, it stays open as it is and says why."""
    with form.saving:  # the two halves of a double tap run in threads of their own
        form.saved = form.saved or _store(form)
    if form.saved:
        close(form)


def _store(form: Form) -> Episode | None:
    journal = session.journal()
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

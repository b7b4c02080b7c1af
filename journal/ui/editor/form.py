"""What an open form holds."""

import datetime as dt
import threading
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from journal.model.episode import Action, Episode, Rating
from journal.model.text import name_key, tidy_name
from journal.services import episodes
from journal.ui import drafts, session
from journal.ui.words import level

Part = Literal["habits", "people"]
TODAY = "today"  # the topic of the form on the Today page
# These are new for each episode. Cleared in place, they could still report their old values to a second tap on Save.
TAPPED = ("reward", "habits")


@dataclass
class Form:
    """A widget that has not been drawn yet leaves its part of the episode as it is in `base`."""

    topic: str
    turn: int  # a new one gives the TAPPED widgets new keys, and so clears them
    generation: int  # the same for all others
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
        number = self.turn if name in TAPPED else self.generation
        return f"{self.topic}-{number}-{name}" + (f"-{zlib.crc32(about.encode())}" if about else "")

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

    def is_plain(self) -> bool:
        """Whether this is Today's form, with no more used than the faces, the habits in view and the note."""
        return self.topic == TODAY and not (self.opened or self.typed or self.value("new-habits", ""))

    def is_for_now(self) -> bool:
        """With no day chosen, Today's form is saved on whichever day it then is."""
        return self.topic == TODAY and self.key("day") not in st.session_state


def face_of(rating: float | None) -> int | None:
    return None if rating is None else level(rating)


def _minute(at: dt.time | None) -> dt.time | None:
    return at and at.replace(second=0, microsecond=0)

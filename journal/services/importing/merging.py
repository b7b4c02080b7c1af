"""Three-way merging: what changed in the file since it was last imported, unless it was changed here too."""

import hashlib
from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import lru_cache
from operator import attrgetter
from typing import Any

from journal.model.episode import Action, Episode
from journal.model.habit import Habit
from journal.model.text import name_key
from journal.model.transfer import TRACKED, Origin

Amounts = dict[str, float | None]  # by the name of the habit


class Names:
    """What each habit is called here now, whatever it was called in a file."""

    def __init__(self, habits: Collection[Habit]) -> None:
        self._by_key = {name_key(former): habit.name for habit in habits for former in habit.former_names}
        self._by_key |= {name_key(habit.name): habit.name for habit in habits}
        self._here = set(self._by_key)
        self._by_name: dict[str, str] = {}

    def __contains__(self, name: str) -> bool:
        return name_key(name) in self._here

    def __call__(self, name: str) -> str:
        if name not in self._by_name:
            self._by_name[name] = self._by_key.setdefault(name_key(name), name)
        return self._by_name[name]

    def amounts(self, done: Iterable[tuple[str, float | None]]) -> Amounts:
        """Amounts under present names. Those of habits that were merged add up."""
        found: Amounts = {}
        for name, amount in done:
            present = self(name)
            earlier = found.get(present)
            found[present] = earlier if amount is None else amount + (earlier or 0)
        return found

    def of_episode(self, episode: Episode) -> Amounts:
        return self.amounts((action.name, action.amount) for action in episode.actions)

    def of_origin(self, origin: Origin) -> Amounts:
        return self.amounts(zip(origin.habits, origin.amounts, strict=False))


def as_actions(amounts: Amounts) -> tuple[Action, ...]:
    return tuple(_action(name, amount) for name, amount in amounts.items())


_action = lru_cache(maxsize=4096)(Action)
_tracked = attrgetter(*TRACKED)


def digest(text: str, size: int = 6) -> str:
    return hashlib.blake2b(text.encode(), digest_size=size).hexdigest()


def marks(episode: Episode) -> tuple[str, ...]:
    """A short stand-in for each tracked field, which is empty if the field is."""
    return tuple(map(_mark, _tracked(episode)))


def _mark(value: Any) -> str:
    if not value and type(value) not in (int, float):  # a rating of 0 is not empty
        return ""
    if isinstance(value, tuple):
        return digest(repr([(name_key(rating.name), _mark(rating.reward)) for rating in value]))
    if isinstance(value, str):
        return digest(value)
    return repr(value + 0.0) if isinstance(value, int | float) else str(value)


def describe(episode: Episode, like: Origin) -> Origin:
    """An origin like another, which records this version of the episode."""
    habits = tuple(action.name for action in episode.actions)
    amounts = tuple(action.amount for action in episode.actions)
    return replace(like, day=episode.day, marks=marks(episode), habits=habits, amounts=amounts)


def merge(here: Episode, base: Origin, new: Origin, theirs: Episode, names: Names) -> tuple[Episode, bool]:
    """`here` with the changes from `base` to `new`, and whether any was left out because it changed here too."""
    changes: dict[str, Any] = {}
    clashed = False
    for name, mine, was, now in zip(TRACKED, marks(here), base.marks, new.marks, strict=False):
        if now != was and mine == was:
            changes[name] = getattr(theirs, name)
        clashed |= len({mine, was, now}) == 3
    done, before, after = names.of_episode(here), names.of_origin(base), names.of_origin(new)
    for habit in before | after:
        versions = [amounts.get(habit, "not done") for amounts in (done, before, after)]
        clashed |= len(set(versions)) == 3
        if versions[0] == versions[1] != versions[2]:
            if habit in after:
                done[habit] = after[habit]
            else:
                del done[habit]
    return replace(here, actions=as_actions(done), **changes), clashed

"""Looking after goals: the things that reward is made of, and their weights."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from journal.errors import InvalidInputError
from journal.model.goal import FELT, MAX_GOALS, Goal
from journal.model.journal import Journal
from journal.model.settings import Settings
from journal.model.text import name_key, tidy_name
from journal.store import history, records
from journal.store.columns import Connection
from journal.store.database import reading, writing


def everything(journal: Journal) -> list[Goal]:
    """The goals to offer when logging, in the order they were named."""
    with reading(journal) as db:
        return records.find(db, Goal, archived=False)


def any_named(journal: Journal) -> bool:
    """Whether there is a goal at all, archived or not."""
    with reading(journal) as db:
        return bool(records.find(db, Goal))


def add(journal: Journal, name: str) -> None:
    with writing(journal) as db:
        _put(db, Goal(name))


def change(journal: Journal, name: str, /, **changes: Any) -> None:
    """Change some of a goal's fields. With `name=` it is renamed, and its ratings follow."""
    with writing(journal) as db:
        _put(db, replace(_existing(db, name), **changes))


def retire(journal: Journal, name: str) -> None:
    """Stop offering a goal. One that was ever rated is archived, so that no rating is lost."""
    with writing(journal) as db:
        goal = _existing(db, name)
        if any(rated == goal.name for _, rated, _ in history.goal_ratings(db)):
            records.put(db, replace(goal, archived=True))
        else:
            records.delete(db, Goal, goal.id)
            if _weightless(db):
                records.put_settings(db, replace(records.settings(db), felt_weight=Settings().felt_weight))


def weigh(journal: Journal, felt: float, weights: Mapping[str, float]) -> None:
    """Set the weight of "how it felt" and of goals by name. History is re-valued, and no episode is touched."""
    with writing(journal) as db:
        records.put_settings(db, replace(records.settings(db), felt_weight=felt))
        for name, weight in weights.items():
            records.put(db, replace(_existing(db, name), weight=weight))
        if _weightless(db):
            raise InvalidInputError("Give something a weight above 0, or no episode would have a reward.")


def _weightless(db: Connection) -> bool:
    return not records.settings(db).felt_weight and not any(goal.weight for goal in records.find(db, Goal))


def _existing(db: Connection, name: str) -> Goal:
    for goal in records.find(db, Goal):
        if name_key(goal.name) == name_key(name):
            return goal
    raise InvalidInputError(f"There is no goal called {name}.")


def _put(db: Connection, goal: Goal) -> None:
    if name_key(goal.name) == name_key(FELT):
        raise InvalidInputError(f"“{FELT}” is always part of your reward, so a goal needs another name.")
    others = [other for other in records.find(db, Goal) if other.id != goal.id]
    for other in others:
        if name_key(other.name) == name_key(goal.name):
            where = " among your archived goals" if other.archived else ""
            raise InvalidInputError(f"There is already a goal called {other.name}{where}.")
    if not goal.archived and sum(not other.archived for other in others) >= MAX_GOALS:
        raise InvalidInputError(f"You can have {MAX_GOALS} goals at a time. Archive one to make room.")
    records.put(db, replace(goal, name=tidy_name(goal.name)))

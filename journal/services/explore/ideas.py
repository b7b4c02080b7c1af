"""Things to try: the catalogue, my own ideas, and narrowing them down."""

from dataclasses import dataclass, replace
from functools import cache

from journal.config import shipped
from journal.errors import InvalidInputError
from journal.model.explore import Area, Choice, Idea
from journal.model.journal import Journal
from journal.model.text import name_key, tidy_name
from journal.services.explore.limits import is_off_limits
from journal.store import habits, records
from journal.store.database import reading, writing


@dataclass(frozen=True)
class Wish:
    """What I feel like. Every filter that is set must hold."""

    areas: tuple[Area, ...] = ()
    minutes: int | None = None  # at most
    free: bool = False
    easy: bool = False
    alone: bool = False
    together: bool = False

    def allows(self, idea: Idea) -> bool:
        return (
            (not self.areas or idea.area in self.areas)
            and (self.minutes is None or idea.minutes <= self.minutes)
            and (not self.free or idea.cost == "free")
            and (not self.easy or idea.effort == "easy")
            and (not self.alone or idea.company != "together")
            and (not self.together or idea.company != "alone")
        )


@cache
def catalogue() -> tuple[Idea, ...]:
    return tuple(Idea(**idea) for idea in shipped("ideas")["ideas"])


def own(journal: Journal) -> list[Idea]:
    with reading(journal) as db:
        return records.find(db, Idea)


def everything(journal: Journal) -> dict[str, Idea]:
    """Every idea by its id, my own first."""
    return {idea.id: idea for idea in (*own(journal), *catalogue())}


def is_safe(idea: Idea) -> bool:
    return not is_off_limits(idea.name) and not is_off_limits(idea.detail)


def add(journal: Journal, idea: Idea) -> None:
    """Add an idea of my own."""
    idea = replace(idea, name=tidy_name(idea.name), detail=idea.detail.strip())
    if not is_safe(idea):
        raise InvalidInputError(
            "Hindsight does not suggest anything that sounds like medication, alcohol, illness or the like. "
            "You can still log it as a habit, or reword it if we have misread you."
        )
    with writing(journal) as db:
        if habits.named(db, idea.name):
            raise InvalidInputError(f"{idea.name} is already one of your habits.")
        if name_key(idea.name) in {name_key(other.name) for other in (*records.find(db, Idea), *catalogue())}:
            raise InvalidInputError(f"There is already an idea called {idea.name}.")
        records.put(db, idea)


def remove(journal: Journal, idea_id: str) -> None:
    """Delete an idea of my own, and my answers to it. Episodes that it became stay."""
    with writing(journal) as db:
        for choice in records.find(db, Choice, idea=idea_id):
            records.delete(db, Choice, choice.id)
        records.delete(db, Idea, idea_id)

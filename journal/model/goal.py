"""A goal: one of the things that my reward is made of."""

from dataclasses import dataclass, field

from journal.errors import InvalidInputError
from journal.model.episode import new_id
from journal.model.settings import MAX_WEIGHT
from journal.model.text import check_name

FELT = "How it felt"  # the part of reward that every journal has
MAX_GOALS = 8  # in use at once: each is a row of faces in the editor, and a fit of its own on the Patterns page


@dataclass(frozen=True, slots=True)
class Goal:
    """Something that I care about, and how much beside "how it felt"."""

    name: str
    weight: float = 1.0
    archived: bool = False  # no longer offered when logging; its old ratings still count
    id: str = field(default_factory=new_id)

    def __post_init__(self) -> None:
        check_name(self.name)
        if not 0 <= self.weight <= MAX_WEIGHT:
            raise InvalidInputError(f"A weight runs from 0 to {MAX_WEIGHT:g}.")

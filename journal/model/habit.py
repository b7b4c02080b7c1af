"""A habit: anything that can be ticked on an episode."""

from dataclasses import dataclass
from typing import Literal

from journal.errors import InvalidInputError
from journal.model.text import MAX_NAME, check_name, check_text

# A "choice" is mine to make. A "circumstance" (work, illness, weather) is learned about but never suggested.
# An "outcome" (happy, tired) describes how the day went, so the learner leaves it out.
Kind = Literal["choice", "circumstance", "outcome"]


@dataclass(frozen=True, slots=True)
class Habit:
    """A habit's name and how it is treated. What was done, and when, is in the episodes."""

    name: str
    group: str = ""
    unit: str = ""
    kind: Kind = "choice"
    archived: bool = False
    weekly_target: int | None = None  # days a week
    fair_game: bool = True  # may be suggested; imported habits start without
    former_names: tuple[str, ...] = ()  # so that a later import still finds it after a rename or a merge

    def __post_init__(self) -> None:
        check_name(self.name)
        check_text(self.group, "A group", MAX_NAME)
        check_text(self.unit, "A unit", MAX_NAME)
        if self.weekly_target is not None and not 1 <= self.weekly_target <= 7:
            raise InvalidInputError("A weekly target is from 1 to 7 days.")

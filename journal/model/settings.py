"""A person's saved settings, with their defaults and limits."""

import datetime as dt
from dataclasses import dataclass

from journal.errors import InvalidInputError

DEFAULT_DISCOUNT = 0.9
MAX_DISCOUNT = 1.05
MAX_LEARNING_RATE = 0.2
MAX_WEIGHT = 10.0


@dataclass(frozen=True, slots=True)
class Settings:
    """Settings that belong to the diary and travel with its export."""

    discount: float = DEFAULT_DISCOUNT
    learning_rate: float | None = None  # None lets the learner choose; 0 never forgets
    day_starts: dt.time = dt.time(4)
    felt_weight: float = 1.0  # the weight of "how it felt" beside my goals
    exploration_target: float | None = None  # None lets it ease with experience
    welcomed: bool = False

    def __post_init__(self) -> None:
        for what, value, most in (
            ("The discount factor", self.discount, MAX_DISCOUNT),
            ("The learning rate", self.learning_rate, MAX_LEARNING_RATE),
            ("A weight", self.felt_weight, MAX_WEIGHT),
            ("The exploration target", self.exploration_target, 1),
        ):
            if value is not None and not 0 <= value <= most:
                raise InvalidInputError(f"{what} runs from 0 to {most:g}, so {value:g} is out of range.")
        if self.day_starts > dt.time(12):
            raise InvalidInputError("A day can start at any time from midnight to noon.")

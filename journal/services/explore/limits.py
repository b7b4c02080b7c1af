"""What is never suggested, and what is never experimented on. The words are in data/off_limits.toml."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import chain

from journal.config import shipped
from journal.model.habit import Habit
from journal.model.text import fold


@lru_cache(maxsize=4096)
def is_off_limits(text: str) -> bool:
    """Whether words touch on medication, alcohol, drugs, self-harm or illness."""
    harmless, never, _ = _patterns()
    signs = shipped("off_limits")["signs"]["anywhere"]
    return any(sign in text for sign in signs) or bool(never.search(harmless.sub(" ", _words(text))))


def is_mine_to_choose(habit: Habit) -> bool:
    """Whether more of a habit, or less, could be a harmless choice. A new name does not hide what it was."""
    return habit.kind == "choice" and not any(
        map(is_off_limits, (habit.name, habit.group, habit.unit, *habit.former_names))
    )


def may_suggest(habit: Habit) -> bool:
    return habit.fair_game and not habit.archived and is_mine_to_choose(habit)


def may_experiment(habit: Habit) -> bool:
    """An experiment is asked for by name, so its habit need not have been called fair game."""
    *_, essential = _patterns()
    return not habit.archived and is_mine_to_choose(habit) and not essential.fullmatch(_words(habit.name))


def _words(text: str) -> str:
    """Text as plain words with single spaces: "tookMeds_20mg" is "took meds 20 mg"."""
    return " ".join(re.findall(r"[^\W\d_]+|\d+", fold(re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", text))))


@cache
def _patterns() -> tuple[re.Pattern[str], re.Pattern[str], re.Pattern[str]]:
    lists = shipped("off_limits")
    return _any_of(lists["harmless"]), _any_of(chain(*lists["never"].values())), _any_of(lists["essential"]["names"])


def _any_of(phrases: Iterable[str]) -> re.Pattern[str]:
    choices = "|".join(fold(phrase).replace("*", r"\w*") for phrase in phrases)
    return re.compile(rf"\b(?:{choices})s?\b")

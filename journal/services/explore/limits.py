"""What is never suggested, and what is never experimented on. The words are in data/off_limits.toml."""

import re
from functools import cache, lru_cache
from itertools import chain

from journal.config import shipped
from journal.model.habit import Habit
from journal.model.text import fold, name_key


@lru_cache(maxsize=4096)
def is_off_limits(text: str) -> bool:
    """Whether words touch on medication, alcohol, drugs, self-harm or illness."""
    signs = shipped("off_limits")["signs"]["anywhere"]
    words = _any_of("harmless").sub(" ", _words(text))
    return any(sign in text for sign in signs) or bool(_any_of("never").search(words))


def is_mine_to_choose(habit: Habit) -> bool:
    """Whether more of a habit, or less, could be a harmless choice. A new name does not hide what it was."""
    return (
        habit.kind == "choice"
        and name_key(habit.name) not in shipped("feelings")["names"]
        and not _any_of("circumstances").fullmatch(_words(habit.name))
        and not any(map(is_off_limits, (habit.name, habit.group, habit.unit, *habit.former_names)))
    )


def could_suggest(habit: Habit) -> bool:
    """Whether a habit would be suggested if it were fair game."""
    return not habit.archived and is_mine_to_choose(habit) and not _any_of("unwanted").search(_words(habit.name))


def may_suggest(habit: Habit) -> bool:
    return habit.fair_game and could_suggest(habit)


def may_experiment(habit: Habit) -> bool:
    """An experiment is asked for by name, so its habit need not have been called fair game."""
    return not habit.archived and is_mine_to_choose(habit) and not _any_of("essential").fullmatch(_words(habit.name))


def _words(text: str) -> str:
    """Text as plain words with single spaces: "tookMeds_20mg" is "took meds 20 mg"."""
    return " ".join(re.findall(r"[^\W\d_]+|\d+", fold(re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", text))))


@cache
def _any_of(table: str) -> re.Pattern[str]:
    """Matches any phrase in any list of one of the file's tables."""
    phrases = chain(*shipped("off_limits")[table].values())
    choices = "|".join(fold(phrase).replace("*", r"\w*") for phrase in phrases)
    return re.compile(rf"\b(?:{choices})s?\b")

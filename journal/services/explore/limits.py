"""What is never suggested, and what is never experimented on. The words are in data/off_limits.toml."""

import re
from functools import cache, lru_cache

from journal.config import shipped
from journal.model.habit import Habit
from journal.model.text import fold, name_key

_VICES = ("alcohol", "drugs")


@lru_cache(maxsize=4096)
def is_off_limits(text: str, but: tuple[str, ...] = ()) -> bool:
    """Whether words touch on medication, alcohol, drugs, self-harm or illness. `but` names lists to pass over."""
    words = _any_of("harmless").sub(" ", _words(text))
    return any(sign in text for sign in _listed("signs", but)) or bool(_any_of("never", but).search(words))


def is_mine_to_choose(habit: Habit, but: tuple[str, ...] = ()) -> bool:
    """Whether more of a habit, or less, could be a harmless choice. A new name does not hide what it was."""
    return (
        habit.kind == "choice"
        and name_key(habit.name) not in shipped("feelings")["names"]
        and not _any_of("circumstances").fullmatch(_words(habit.name))
        and not any(is_off_limits(text, but) for text in (habit.name, habit.group, habit.unit, *habit.former_names))
    )


def may_cut_down(habit: Habit) -> bool:
    """Whether it is harmless to hint at less of a habit. It is for a drink, and not for a medicine or a meal."""
    return is_mine_to_choose(habit, but=_VICES) and not _any_of("essential").fullmatch(_words(habit.name))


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


def _listed(table: str, but: tuple[str, ...]) -> list[str]:
    """What the lists of one of the file's tables hold."""
    return [phrase for name, phrases in shipped("off_limits")[table].items() if name not in but for phrase in phrases]


@cache
def _any_of(table: str, but: tuple[str, ...] = ()) -> re.Pattern[str]:
    """Matches any phrase of a table."""
    choices = "|".join(fold(phrase).replace("*", r"\w*") for phrase in _listed(table, but))
    return re.compile(rf"\b(?:{choices})s?\b")

"""Answers to an import's questions, from flags or from a person at a terminal."""

import re
import shlex
from dataclasses import replace
from typing import Any

import click

from journal.errors import InvalidInputError
from journal.importers.questions import Answers, Question, Role
from journal.model.habit import Kind
from journal.model.transfer import Mood

ROLES: tuple[Role, ...] = ("date", "time", "rating", "note", "list", "habit", "ignore")
KINDS: tuple[Kind, ...] = ("outcome", "circumstance", "choice")
_NUMBER = r"([+-]?\d+(?:\.\d+)?)"


def from_flags(flags: dict[str, Any]) -> Answers:
    return Answers(
        moods=tuple(map(_mood, flags["mood"])),
        columns={name: role for role in ROLES for name in flags[f"{role}_column"]},
        unrated=flags["no_rating"],
        scale=_scale(flags["scale"]) if flags["scale"] else None,
        day_first=flags["day_first"],
        decimal_comma=flags["decimal_comma"],
        sheet=flags["sheet"],
        encoding=flags["encoding"],
        kinds={name: kind for kind in KINDS for name in flags[kind]},
        separate=flags["separate"],
        skip_unreadable=flags["skip_unreadable"],
    )


def _mood(pair: str) -> Mood:
    name, _, reward = pair.rpartition("=")
    try:
        return Mood(name, float(reward.replace("−", "-")))
    except ValueError:
        raise InvalidInputError(f"--mood takes NAME=REWARD with a reward from -2 to 2, not {pair!r}.") from None


def _scale(text: str) -> tuple[float, float]:
    if not (found := re.fullmatch(rf"{_NUMBER} *(?:-|\.\.|to|:|,) *{_NUMBER}", text.strip())):
        raise InvalidInputError(f"A scale is WORST..BEST, such as 1..10, or 5..1 if 1 is best; not {text!r}.")
    return float(found[1]), float(found[2])


def flag_for(question: Question) -> str:
    """How to answer a question with no terminal."""
    options = ", ".join(map(shlex.quote, question.options))
    return {
        "mood": f"--mood {shlex.quote(f'{question.subject}=REWARD')}, from -2 to 2",
        "date": f"--date-column NAME, one of {options}",
        "rating": f"--no-rating or --rating-column NAME, one of {options}",
        "scale": "--scale WORST..BEST, such as 1..10, or 5..1 if 1 is best",
        "day_first": "--day-first or --month-first",
        "decimal_comma": "--decimal-comma or --decimal-point",
        "sheet": f"--sheet NAME, one of {options}",
    }[question.topic]


def ask(question: Question, answers: Answers) -> Answers:
    """The answers with one more, asked for at the terminal."""

    def choose(*options: str) -> str:
        return str(click.prompt(question.text, type=click.Choice(options, case_sensitive=False), err=True))

    match question.topic:
        case "mood":
            reward = click.prompt(f"{question.text} (-2 to 2)", type=click.FloatRange(-2, 2), err=True)
            return replace(answers, moods=(*answers.moods, Mood(question.subject, reward)))
        case "date" | "rating":
            name = choose(*question.options, *(["none"] if question.topic == "rating" else []))
            if name not in question.options:
                return replace(answers, unrated=True)
            return replace(answers, columns={**answers.columns, name: question.topic})
        case "scale":
            return replace(answers, scale=_scale(click.prompt(f"{question.text} (such as 1..10)", err=True)))
        case "day_first":
            return replace(answers, day_first=choose("day", "month") == "day")
        case "decimal_comma":
            return replace(answers, decimal_comma=choose("comma", "point") == "comma")
        case "sheet":
            return replace(answers, sheet=choose(*question.options))

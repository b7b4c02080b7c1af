"""One way to write each thing that appears on many pages, and the way to keep users' text as text."""

import math
import re

from journal.model.episode import Action

FACES = {-2: "😞", -1: "🙁", 0: "😐", 1: "🙂", 2: "😄"}
REWARDS = {-2: "Awful", -1: "Poor", 0: "Okay", 1: "Good", 2: "Great"}
STATES = {-2: "Very low", -1: "Low", 0: "Steady", 1: "High", 2: "Very high"}

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Arrows, shortcodes and addresses, which Streamlit replaces even after a backslash. A word joiner breaks them up.
_REPLACED = re.compile(r"[-<>~](?=[->=])|[:@](?=\S)|www(?=\.)", re.IGNORECASE)


def literal(text: str) -> str:
    """Text for anything that takes Markdown (labels, pills, captions, toasts), so that it shows as typed."""
    return _PUNCTUATION.sub(r"\\\g<0>", _REPLACED.sub("\\g<0>\u2060", " ".join(text.split())))


def level(rating: float) -> int:
    """The nearest of the five faces. Halves go away from zero, as in SQL."""
    return int(math.copysign(math.floor(abs(rating) + 0.5), rating))


def signed(number: float, digits: int = 1) -> str:
    """A number with its sign, such as +0.4 or −1.0. Zero has none."""
    text = f"{abs(number):.{digits}f}"
    return text if float(text) == 0 else ("+" if number > 0 else "−") + text


def reward_name(rating: float | None) -> str:
    if rating is None:
        return "Not rated"
    name = REWARDS[level(rating)]
    return name if rating == level(rating) else f"{name} ({signed(rating)})"


def action_name(action: Action, unit: str = "") -> str:
    return action.name if action.amount is None else f"{action.name} · {action.amount:.10g} {unit}".rstrip()

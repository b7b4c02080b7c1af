"""How habit values differ between two fits."""

from collections.abc import Sequence
from dataclasses import dataclass

from journal.learning.values import HabitValue, Verdict


@dataclass(frozen=True)
class Move:
    """One habit's value, before and after."""

    before: HabitValue
    after: HabitValue

    @property
    def size(self) -> float:
        return abs(self.after.value - self.before.value)


def moves(before: Sequence[HabitValue], after: Sequence[HabitValue], least: float) -> list[Move]:
    """Measurable habits whose value moved by at least `least` points, furthest first."""
    found = [Move(*pair) for pair in zip(before, after, strict=True) if pair[1].verdict != Verdict.UNMEASURABLE]
    return sorted((move for move in found if move.size >= least), key=lambda move: -move.size)

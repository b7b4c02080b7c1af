"""The textbook learners, run on a diary so that they can be set beside ours."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from journal.learning import textbook
from journal.learning.diary import Diary
from journal.learning.traces import LAGS
from journal.model.arrays import Floats
from journal.model.episode import BEST, WORST

_POINTS = 120
_STEPS_IN_ALL = 15  # enough for the weight of a habit done on a third of days to come 95% of its way
_BOLDEST = 0.2  # the most of an error that one update may take up


class Textbook(Protocol):
    def __call__(self, reward: Floats, habits: Floats, discount: float, *, step: float) -> Floats: ...


@dataclass(frozen=True, eq=False)
class Run:
    """Every habit's value as one learner went through a diary."""

    days: Floats  # date ordinals, evenly spaced
    values: Floats  # days x habits


def run(learner: Textbook, diary: Diary, discount: float) -> Run | None:
    """None if its values run away, as they can with many habits and a discount near 1."""
    reward, habits = textbook.centred(diary)
    # With too small a step, a short diary would show only slowness, and pass it off as bias.
    step = min(max(_STEPS_IN_ALL / len(reward), textbook.STEP), _BOLDEST / max(habits.var(axis=0).sum(), 1))
    with np.errstate(over="ignore", invalid="ignore"):
        values = learner(reward, habits, discount, step=step)
    most = (BEST - WORST) * np.sum(discount**LAGS)  # a habit that turned every coming day from awful to great
    if not (np.abs(values) <= most).all():
        return None
    rows = np.unique(np.linspace(0, len(values) - 1, _POINTS).round().astype(int))
    return Run(diary.days[rows].astype(float), values[rows])


def settling(values: Floats) -> tuple[float, float]:
    """Over the second half of a curve: its mean, and how far it typically strays from its own straight trend."""
    late = values[len(values) // 2 :]
    steps = np.arange(len(late))
    return float(late.mean()), float(np.std(late - np.polyval(np.polyfit(steps, late, 1), steps)))

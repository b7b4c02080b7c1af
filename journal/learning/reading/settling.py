"""Roughly how much more diary would settle an open question about a habit."""

import math
from dataclasses import dataclass

from journal.learning.fit import Fit
from journal.learning.reading.grades import is_open
from journal.learning.values import SMALL, HabitValue

_SIZES = (1.0, 0.5, 0.3, 0.2, 0.1, 0.05)  # rewards; 1 is a whole face
_STANDARD_ERRORS = 3.5  # an effect this far from zero is usually noticed, despite the learner's scepticism
_ROOM = 1.1  # times an effect's size: the widest interval that tends to settle it, since its middle wanders too
_SHORTEST_WAIT = 7  # days


@dataclass(frozen=True)
class Wait:
    """The days still needed, at the pace so far, to notice an effect of some size."""

    days: float  # infinite if the memory is too short to hold that much evidence
    pace: float  # the share of days on which the habit is done
    size: float
    about_later: bool  # the day itself is settled, and the doubt is about the days after


def wait(fit: Fit, value: HabitValue) -> Wait | None:
    """The next thing that more logging would show, or None if the habit is settled or cannot be measured."""
    if not is_open(value.verdict):
        return None
    diary, rate = fit.diary, fit.learning_rate
    tracked = diary.tracked[:, diary.habits.index(value.habit)]
    span = len(tracked) - int(tracked.argmax())
    held, pace = _days_held(span, rate), value.times_done / span
    if not is_open(value.same_day.verdict):
        size = max(abs(value.value), SMALL * fit.reward_sd)
        growth = ((value.high - value.low) / (_ROOM * size)) ** 2  # an interval narrows with the root of the evidence
        return Wait(max(_days_to_hold(held * growth, rate) - span, span / 2, _SHORTEST_WAIT), pace, size, True)
    rated_share = max((tracked & diary.rated).sum(), 1) / tracked.sum()
    variance = fit.noise_sd**2 * (1 / value.times_done + 1 / value.times_skipped) / rated_share
    for size in _SIZES:
        days = _days_to_hold(span * variance * (_STANDARD_ERRORS / size) ** 2, rate) - span
        if days >= _SHORTEST_WAIT:
            break
    return Wait(max(days, _SHORTEST_WAIT), pace, size, False)


def _days_held(days: float, rate: float) -> float:
    """How many days' worth of evidence is left of a diary that fades at a rate."""
    return (1 - (1 - rate) ** days) / rate if rate else days


def _days_to_hold(worth: float, rate: float) -> float:
    """The inverse of `_days_held`."""
    if not rate:
        return worth
    return math.log1p(-worth * rate) / math.log1p(-rate) if worth * rate < 1 else math.inf

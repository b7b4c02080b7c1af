"""When a habit's effect arrives: now against later, where its value changes sign, and what is still on its way."""

from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np

from journal.learning.fit import Fit
from journal.learning.mixture import Band, Estimate
from journal.learning.reading.grades import PROBABLE, lean
from journal.learning.values import SMALL, Graded, HabitValue
from journal.model.arrays import Floats
from journal.model.settings import MAX_DISCOUNT

UNDISCOUNTED = 1.0
_MOST = 0.75  # the share of a later effect that counts as "most of it"
_FORTNIGHT = 14
_DISCOUNTS = [step / 100 for step in range(round(100 * MAX_DISCOUNT) + 1)]


class Pattern(Enum):
    """How a habit's effect on the day goes with its effect afterwards."""

    INVESTMENT = auto()
    TEMPTATION = auto()
    GOOD = auto()
    BAD = auto()


@dataclass(frozen=True)
class Timing:
    """A habit's effect on the day and over all later days. Neither is discounted, so it holds whatever you care for."""

    habit: str
    now: Graded
    later: Graded

    @classmethod
    def of(cls, undiscounted: HabitValue) -> "Timing":
        return cls(undiscounted.habit, undiscounted.same_day, undiscounted.later)

    @property
    def two_sided(self) -> bool:
        """Whether the evidence has now and later pointing opposite ways."""
        return lean(self.now.verdict) * lean(self.later.verdict) < 0

    @property
    def pattern(self) -> Pattern | None:
        """None unless the evidence points somewhere, for now or for later."""
        now, later = lean(self.now.verdict), lean(self.later.verdict)
        if self.two_sided:
            return Pattern.INVESTMENT if later > 0 else Pattern.TEMPTATION
        return Pattern.GOOD if now + later > 0 else Pattern.BAD if now + later < 0 else None

    @property
    def half_known(self) -> bool:
        """Whether only one side is supported, while the best guess for the other would outweigh it."""
        supported = lean(self.now.verdict) + lean(self.later.verdict)
        return not self.two_sided and supported * (self.now.value + self.later.value) < 0

    @property
    def grades(self) -> tuple[int, int]:
        """How strong the evidence is for now and for later."""
        return abs(lean(self.now.verdict)), abs(lean(self.later.verdict))

    @property
    def strength(self) -> int:
        return max(self.grades)


@dataclass(frozen=True, eq=False)
class Promise:
    """A slow payoff that the diary supports, and that has not all arrived."""

    habit: str
    days: int  # from today, until most of it has come
    total: Estimate  # over those days
    by_day: Band  # at: days from today


def days_until_most(by_day: Floats) -> int:
    """How many days pass before most of a total has arrived."""
    arrived = np.cumsum(by_day) * np.sign(by_day.sum())
    return int(np.argmax(arrived >= _MOST * arrived[-1])) + 1


def delay(fit: Fit, habit: str) -> int:
    """The days within which most of a habit's later effect comes."""
    return days_until_most(fit.effect_curve(habit).value[1:])


def first_days(band: Band, most_within: int) -> Band:
    """The part of a run of days that is worth showing: twice what most of the effect takes, or a fortnight."""
    days = max(2 * most_within, _FORTNIGHT) + 1
    return Band(band.at[:days], band.value[:days], band.low[:days], band.high[:days])


def promise(fit: Fit, timing: Timing, today: int) -> Promise | None:
    """What is soon due for having done a habit, but only if it is sizeable and even its low end is a gain.

    The far tail is left out: it adds little but doubt. Adding up each day's interval errs on the wide side.
    """
    if lean(timing.later.verdict) < PROBABLE:
        return None
    due = fit.payoff(timing.habit, today).by_day
    days = days_until_most(due.value)
    total = Estimate(*(float(part[:days].sum()) for part in (due.value, due.low, due.high)))
    if total.low <= 0 or total.value < SMALL * fit.reward_sd:
        return None
    return Promise(timing.habit, days, total, first_days(replace(due, at=due.at - today), days))


def across_discounts(fit: Fit, habit: str, discount: float) -> Band:
    """A habit's value from 0 to 1, or on to the discount in use. Past 1 the far days soon dwarf the rest."""
    return fit.value_by_discount(habit, [step for step in _DISCOUNTS if step <= max(discount, UNDISCOUNTED)])


def flip(fit: Fit, timing: Timing) -> float | None:
    """The discount at which a habit's value first changes sign. A crossing that is only noise does not count."""
    if not timing.two_sided:
        return None
    value = fit.value_by_discount(timing.habit, _DISCOUNTS).value
    after = int(np.argmax(np.sign(value) != np.sign(value[0])))
    if not after:
        return None
    share = value[after - 1] / (value[after - 1] - value[after])
    return float(_DISCOUNTS[after - 1] + share * (_DISCOUNTS[after] - _DISCOUNTS[after - 1]))

"""The learner's front door: `fit(diary)`, and all that can be asked of the result.

Rewards are on the diary's own scale, days are date ordinals, habits go by name, and intervals hold 90%.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from journal.errors import InvalidInputError
from journal.learning import expectations, latest, outlook, over_time, traces, values
from journal.learning.diary import Diary
from journal.learning.expectations import Credit, Expectations
from journal.learning.features import WEEK
from journal.learning.latest import Update
from journal.learning.memory import RateScore
from journal.learning.mixture import Band, normal_band
from journal.learning.outlook import Forecast, Payoff
from journal.learning.training import train
from journal.learning.values import HabitValue
from journal.model.arrays import Floats


def fit(diary: Diary, learning_rate: float | None = None) -> "Fit":
    """Learn from a diary, however thin. A learning rate of None is chosen from the diary, and 0 never forgets."""
    return Fit(diary, learning_rate)


class Fit:
    """What has been learned from a diary. It does not depend on the discount, so changing that needs no refit."""

    def __init__(self, diary: Diary, learning_rate: float | None) -> None:
        self.diary = diary
        self.model = train(diary if len(diary.days) else _blank_day(diary), learning_rate)
        self._columns = {name: column for column, name in enumerate(diary.habits)}

    @property
    def learning_rate(self) -> float:
        """The rate that was used. Memory is about 1 / rate days."""
        return self.model.learning_rate

    @property
    def rate_scores(self) -> list[RateScore]:
        """How well each candidate rate would have predicted this diary, longest memory first."""
        return self.model.rate_scores

    @property
    def reward_sd(self) -> float:
        """The sd of the days' rewards."""
        return self.model.features.scale

    @property
    def noise_sd(self) -> float:
        """The sd of a day's reward once habits and weekday are accounted for."""
        mood = self.model.mood.mood
        return self.reward_sd * float(
            np.sqrt(mood.carried + mood.drift + mood.fresh + self.model.mood.reward_noise.mean())
        )

    def carry(self, days_apart: int = 1) -> float:
        """The correlation of that noise between different days."""
        return float(self.model.mood.mood.shared(np.array(days_apart))) * (self.reward_sd / self.noise_sd) ** 2

    def values(self, discount: float, habits: Sequence[str] | None = None) -> list[HabitValue]:
        """The values of some habits, or by default of all of `diary.habits`, in that order."""
        columns = range(len(self.diary.habits)) if habits is None else [self._columns[name] for name in habits]
        return values.habit_values(self.diary, self.model, discount, columns)

    @cached_property
    def effects(self) -> Floats:
        """The best guess of every habit's effect curve at once: habits x 60 days, and 0 for the unmeasurable."""
        roles, curves = self.model.features.sources.roles, self.model.posterior.belief.moments()[0] @ traces.TRACES
        rows = [np.zeros(traces.HORIZON) if role.source is None else role.share * curves[role.source] for role in roles]
        return self.reward_sd * np.reshape(rows, (len(roles), traces.HORIZON))

    def effect_curve(self, habit: str) -> Band:
        """The extra reward on each of the 60 days from doing a habit, undiscounted. `at` is days later."""
        return values.habit_band(self.model, self._columns[habit], traces.LAGS.astype(float), traces.TRACES.T)

    def value_by_discount(self, habit: str, discounts: Sequence[float]) -> Band:
        """A habit's value at each of some discounts."""
        worths = np.array([traces.worth(discount) for discount in discounts])
        return values.habit_band(self.model, self._columns[habit], np.array(discounts, dtype=float), worths)

    def dose_response(self, habit: str, discount: float) -> Band | None:
        """A habit's value by daily amount, or None while its amounts hardly vary.

        For a habit done every day, it is the difference that an amount makes against the usual one.
        """
        return values.dose_response(self.diary, self.model, self._columns[habit], discount)

    def history(self, habit: str, discount: float, learning_rate: float | None = None) -> Band | None:
        """A habit's value as the evidence came in, at the fit's rate or another. None if it is unmeasurable."""
        role = self.model.features.sources.roles[self._columns[habit]]
        if role.source is None:
            return None
        rate = self.learning_rate if learning_rate is None else learning_rate
        rows, belief = over_time.belief_over_time(self.model, role.source, rate)
        value = belief.about(traces.worth(discount)).times(self.reward_sd)
        return values.band_of(value, self.diary.days[rows].astype(float), role.share)

    @cached_property
    def days(self) -> Expectations:
        """The expected reward and TD error of each of `diary.days`."""
        return expectations.expect_days(self.diary, self.model)

    @cached_property
    def episodes(self) -> Expectations:
        """The expected reward and TD error of each episode, in the order given."""
        return expectations.expect_episodes(self.diary, self.model, self.days)

    def credit(self, day: int) -> list[Credit]:
        """What was done on a day or before it that bears on its reward, largest first."""
        return expectations.credit(self.diary, self.model, day)

    def payoff(self, habit: str, today: int) -> Payoff:
        """The reward still on its way, after today, from having done a habit."""
        return outlook.payoff(self.diary, self.model, self._columns[habit], today)

    def weekday_effects(self) -> Band:
        """What each weekday adds to the reward, habits aside. `at` is 0 for Monday to 6 for Sunday."""
        posterior, first = self.model.posterior, self.model.features.habit_weights
        week = np.zeros((7, len(posterior.mean)))
        week[:, first + 1 : first + len(WEEK)] = self.reward_sd * WEEK[1:].T
        return normal_band(np.arange(7.0), week @ posterior.mean, posterior.variance_of(week))

    def forecast(self, plan: Mapping[str, ArrayLike], days: int = 7, start: int | None = None) -> Forecast:
        """Rewards on `days` days from `start`, by default the day after the diary's last.

        The plan gives habits a dose for each day: 0 to skip, 1 for the usual amount. The rest go on as usual.
        """
        last = int(self.model.features.days[-1])
        start = last + 1 if start is None else start
        if start <= last or days < 1:
            raise InvalidInputError("A forecast needs at least one day, and must start after the diary's last.")
        doses = {
            self._columns[name]: np.broadcast_to(np.asarray(dose, dtype=float), days) for name, dose in plan.items()
        }
        return outlook.forecast(self.model, doses, start, days)

    def latest_update(self, discount: float) -> Update | None:
        """The TD update of the last rated day, step by step. None while no habit is measurable."""
        return latest.latest_update(self.diary, self.model, discount)


def _blank_day(diary: Diary) -> Diary:
    """One unrated day, from which the learner comes away with its prior."""
    return Diary.from_episodes(
        day=[1],
        reward=[np.nan],
        state=[np.nan],
        action_episode=[],
        action_habit=[],
        action_amount=[],
        habits=diary.habits,
    )

"""The linear model of a day's reward: the traces of every source, and the context that takes its own share."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from journal.learning import traces
from journal.learning.arrays import Floats, Ints
from journal.learning.diary import Diary, weekday_of
from journal.learning.mood import MoodFilter, Readings
from journal.learning.sources import Sources, find_sources

# Prior sds, in reward sds: the usual level, the weekend, and each weekday.
_WEEK_SD = np.array([3.0, 0.5, *[0.08] * 7])
WEEK: Floats = np.vstack([np.ones(7), (np.arange(7) >= 5) - 2 / 7, np.eye(7) - 1 / 7])
# A diary opens with effects of unrecorded days still arriving. They fade over these many days.
_OPENING_DAYS = np.array([3.0, 12.0])
_OPENING_SD = np.array([0.3, 0.3])
_FEWEST_STATES = 10
_USUAL_SD = 0.75  # stands in while the ratings do not vary; real diaries have 0.5 to 1.0 on five levels
_CELLS_AT_ONCE = 100_000  # small enough for the processor's cache


@dataclass(frozen=True, eq=False)
class Features:
    """Weights run: every source's traces, the reward's week, the opening, and the state's week if states are logged."""

    days: Ints
    sources: Sources
    readings: Readings
    level: float  # the mean reward
    scale: float  # its sd

    @classmethod
    def of(cls, diary: Diary) -> Self:
        reward, level, scale = _standardise(diary.reward)
        state, _, state_scale = _standardise(diary.state)
        stated = ~np.isnan(diary.state)
        stated &= stated.sum() >= _FEWEST_STATES and state_scale > 0
        readings = Readings(reward, diary.ratings, state * stated, stated.astype(np.int64))
        return cls(diary.days, find_sources(diary), readings, level, scale or _USUAL_SD)

    @cached_property
    def has_states(self) -> bool:
        return bool(self.readings.stated.any())

    @property
    def habit_weights(self) -> int:
        return len(self.sources) * traces.COUNT

    @property
    def context_sd(self) -> Floats:
        return np.concatenate([_WEEK_SD, _OPENING_SD, *[_WEEK_SD] * self.has_states])

    def context(self, days: Ints) -> tuple[Floats, Floats]:
        """The context's features on any days, as they bear on the reward and on the state."""
        week = WEEK[:, weekday_of(days)]
        own = np.vstack([week, np.exp(-(days - days[:1]) / _OPENING_DAYS[:, None])])
        if not self.has_states:
            return own, np.zeros_like(own)
        return np.vstack([own, np.zeros_like(week)]), np.vstack([np.zeros_like(own), week])

    def filtered(self, mood: MoodFilter, first_traces: int = traces.COUNT) -> Floats:
        """Every feature, and last the readings, filtered through mood: (weights + 1, rows)."""
        on_reward, on_state = self.context(self.days)
        split = len(self.sources) * first_traces
        rows = np.empty((split + len(on_reward) + 1, len(mood.day)))
        echo = mood.mood.state_echo * (1 - traces.SAME_DAY[:first_traces, None])  # a state comes before the day's acts
        chunk = max(1, _CELLS_AT_ONCE // (len(self.days) * first_traces))
        for start in range(0, len(self.sources), chunk):
            laid = traces.lay(self.sources.series[start : start + chunk])[:, :first_traces]
            flat = (len(laid) * first_traces, len(self.days))
            echoed = (laid * echo).reshape(flat) if self.has_states else None
            rows[start * first_traces :][: flat[0]] = mood.rows(laid.reshape(flat), echoed)
        rows[split:] = mood.rows(
            np.vstack([on_reward, self.readings.reward]), np.vstack([on_state, self.readings.state])
        )
        return rows

    def explain(self, weights: Floats, series: Floats | None = None) -> "Explained":
        """What weights make of each day. `series` may run on past the diary, with a plan."""
        series = self.sources.series if series is None else series
        habits = weights[: self.habit_weights].reshape(-1, traces.COUNT)
        on_reward, on_state = self.context(self.days[:1] + np.arange(series.shape[1]))
        context = weights[self.habit_weights :]
        delayed = traces.reward_from(series, habits * (1 - traces.SAME_DAY))
        return Explained(habits[:, 0] @ series + delayed + context @ on_reward, delayed, context @ on_state)


@dataclass(frozen=True, eq=False)
class Explained:
    """The part of each day's readings that is down to habits and context."""

    reward: Floats
    delayed: Floats  # the part of that which comes from earlier days, and so can show in the state
    state_context: Floats

    def state(self, mood: MoodFilter) -> Floats:
        return mood.mood.state_echo * self.delayed + self.state_context


def _standardise(values: Floats) -> tuple[Floats, float, float]:
    known = values[~np.isnan(values)]
    if not len(known):
        return np.zeros_like(values), 0.0, 0.0
    level = float(known.mean())
    scale = float(known.std()) if np.ptp(known) > 1e-12 * np.abs(known).max() else 0.0
    return np.nan_to_num((values - level) / (scale or np.inf)), level, scale

"""The linear model of a day's reward: the traces of every source, and the context that takes its own share."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from journal.learning import traces
from journal.learning.diary import Diary, weekday_of
from journal.learning.mood import MoodFilter, Readings
from journal.learning.motives import Motives, no_motives
from journal.learning.sources import Sources, find_sources
from journal.model.arrays import Flags, Floats, Ints

# Prior sds, in reward sds: the usual level, the weekend, and each weekday.
_WEEK_SD = np.array([3.0, 0.5, *[0.08] * 7])
WEEK: Floats = np.vstack([np.ones(7), (np.arange(7) >= 5) - 2 / 7, np.eye(7) - 1 / 7])
# A diary opens with effects of unrecorded days still arriving. They fade over these many days.
_OPENING_DAYS = np.array([3.0, 12.0])
_OPENING_SD = np.array([0.3, 0.3])
_FEWEST_STATES = 10
_ALL = slice(None)
_USUAL_SD = 0.75  # stands in while the ratings do not vary; real diaries have 0.5 to 1.0 on five levels
_CELLS_AT_ONCE = 100_000  # small enough for the processor's cache


@dataclass(frozen=True, eq=False)
class Features:
    """Weights run: every source's traces, the reward's week, the opening; with states, their week and motives."""

    days: Ints
    sources: Sources
    readings: Readings
    has_states: bool
    motives: Motives
    level: float  # the mean reward
    scale: float  # its sd

    @classmethod
    def of(cls, diary: Diary) -> Self:
        reward, level, scale = _standardise(diary.reward)
        state, _, state_scale = _standardise(diary.state)
        stated = ~np.isnan(diary.state)
        stated &= stated.sum() >= _FEWEST_STATES and state_scale > 0
        readings = Readings(reward, diary.ratings, state * stated, stated.astype(np.int64))
        motives = no_motives(len(diary.days))
        return cls(diary.days, find_sources(diary), readings, bool(stated.any()), motives, level, scale or _USUAL_SD)

    def latest(self, rated_days: int) -> "Features":
        """The same weights, over no more than the last so many rated days."""
        rated = np.flatnonzero(self.readings.ratings)
        start = rated[-rated_days] if len(rated) > rated_days else 0
        motives = self.motives
        return replace(
            self,
            days=self.days[start:],
            sources=replace(self.sources, series=self.sources.series[:, start:]),
            readings=self.readings.map(lambda series: series[start:]),
            motives=replace(motives, on_reward=motives.on_reward[:, start:], on_state=motives.on_state[:, start:]),
        )

    @property
    def habit_weights(self) -> int:
        return len(self.sources) * traces.COUNT

    @property
    def context_prior(self) -> tuple[Floats, Floats]:
        """The mean and sd of each weight of the context."""
        sd = np.concatenate([_WEEK_SD, _OPENING_SD, *[_WEEK_SD] * self.has_states])
        return np.concatenate([0 * sd, self.motives.mean]), np.concatenate([sd, self.motives.sd])

    def context(self, length: int) -> tuple[Floats, Floats]:
        """The context's features on the reward and on the state, for the diary's days and perhaps some more."""
        elapsed = np.arange(length)
        week = WEEK[:, weekday_of(self.days[0] + elapsed)]
        own = np.vstack([week, np.exp(-elapsed / _OPENING_DAYS[:, None])])
        if not self.has_states:
            return own, np.zeros_like(own)
        beyond = ((0, 0), (0, length - len(self.days)))
        return (
            np.vstack([own, np.zeros_like(week), np.pad(self.motives.on_reward, beyond)]),
            np.vstack([np.zeros_like(own), week, np.pad(self.motives.on_state, beyond)]),
        )

    def filtered(self, mood: MoodFilter, kept: Flags | slice = _ALL) -> Floats:
        """Every feature, and last the readings, filtered through mood: (weights + 1, the rows that are kept)."""
        on_reward, on_state = self.context(len(self.days))
        rows = np.empty((self.habit_weights + len(on_reward) + 1, len(mood.day[kept])))
        echo = mood.mood.state_echo * (1 - traces.SAME_DAY[:, None])  # a state comes before the day's own acts
        chunk = max(1, _CELLS_AT_ONCE // (len(self.days) * traces.COUNT))
        for start in range(0, len(self.sources), chunk):
            laid = traces.lay(self.sources.series[start : start + chunk])
            flat = (len(laid) * traces.COUNT, len(self.days))
            echoed = (laid * echo).reshape(flat) if self.has_states else None
            rows[start * traces.COUNT :][: flat[0]] = mood.rows(laid.reshape(flat), echoed)[:, kept]
        reward, state = np.vstack([on_reward, self.readings.reward]), np.vstack([on_state, self.readings.state])
        rows[self.habit_weights :] = mood.rows(reward, state)[:, kept]
        return rows

    def explain(self, weights: Floats, series: Floats | None = None) -> "Explained":
        """What weights make of each day. `series` may run on past the diary, with a plan."""
        series = self.sources.series if series is None else series
        habits = weights[: self.habit_weights].reshape(-1, traces.COUNT)
        on_reward, on_state = self.context(series.shape[1])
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
    # Single precision drops the rounding error that a change of scale leaves behind.
    return np.nan_to_num((values - level) / (scale or np.inf)).astype(np.float32).astype(float), level, scale

"""Mood's own motion, which habits must not be credited for.

Mood is a slow drift, plus a part that carries over from day to day, plus a part that is fresh each day. The day's
reward is a noisy reading of it, and the state logged beforehand is a second one. Filtering a series through this model
leaves only what the days before could not have predicted, and steps over unlogged days. Units are standard deviations
of the diary's rewards and states.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import lapack

from journal.model.arrays import Floats, Ints

_UNSEEN = 1e5  # the variance of a reading that was never taken


@dataclass(frozen=True)
class Mood:
    """The variances and links of the model. The defaults are the centre of the prior."""

    carried: float = 0.2
    carry: float = 0.5  # how much of the carried part is left the next day
    drift: float = 0.05
    drift_carry: float = 0.985  # a drift lasts for months
    fresh: float = 0.15
    reward_noise: float = 0.3
    episode_share: float = 0.7  # of the reward noise, the part that rating more episodes averages away
    state_noise: float = 0.4
    state_gain: float = 1.0  # how far the state moves with mood
    state_echo: float = 1.0  # how far it moves with the delayed effects of habits

    def shared(self, days_apart: Ints) -> Floats:
        """The covariance of mood's lasting parts between days."""
        return np.asarray(self.carried * self.carry**days_apart + self.drift * self.drift_carry**days_apart)


@dataclass(frozen=True, eq=False)
class Readings:
    """Rewards and states by calendar day. They are 0 where `ratings` or `stated` says that there is none."""

    reward: Floats
    ratings: Ints
    state: Floats
    stated: Ints

    def map(self, change: Callable[[NDArray[Any]], NDArray[Any]]) -> "Readings":
        return Readings(change(self.reward), change(self.ratings), change(self.state), change(self.stated))


class MoodFilter:
    """Turns daily series into independent rows of variance 1: a Kalman filter, run as one banded solve.

    A day's two readings are rotated into their weighted mean, which follows mood, and their disagreement, which does
    not. Differencing the mean by both carries leaves a covariance with three diagonals.
    """

    def __init__(self, mood: Mood, readings: Readings, trust: Floats | float = 1.0) -> None:
        self.mood = mood
        rated, stated = readings.ratings > 0, readings.stated > 0
        averaged = 1 - mood.episode_share + mood.episode_share / np.maximum(readings.ratings, 1)
        self.reward_noise: Floats = mood.reward_noise * averaged
        on_reward, on_state = rated / self.reward_noise, stated * mood.state_gain / mood.state_noise
        self._noise = 1 / np.maximum(on_reward + on_state * mood.state_gain, 1 / _UNSEEN)
        self._on_reward, self._on_state = on_reward * self._noise, on_state * self._noise
        self._taps = (-mood.carry - mood.drift_carry, mood.carry * mood.drift_carry)
        bands = _bands(mood.fresh + self._noise, *self._taps)
        bands += _bands(_shocks(mood.carried, mood.carry, len(rated)), -mood.drift_carry, 0)
        bands += _bands(_shocks(mood.drift, mood.drift_carry, len(rated)), -mood.carry, 0)
        self._factor, _ = lapack.dpbtrf(bands, lower=1)
        self._read, self._paired = np.flatnonzero(rated | stated), np.flatnonzero(rated & stated)
        self.trust = trust  # per filtered row; see turbulence.py
        self._gap_sd = np.sqrt(mood.state_noise + mood.state_gain**2 * self.reward_noise[self._paired])
        self.day: Ints = np.concatenate([self._read, self._paired])  # the calendar row behind each filtered row
        self.sd: Floats = np.concatenate([self._factor[0, self._read], self._gap_sd])  # what it was divided by

    def rows(self, reward: Floats, state: Floats | None) -> Floats:
        """Filter (series, days) as seen in the reward and in the state into (series, rows)."""
        news = self._news(self._mean(reward, state)).take(self._read, axis=1)
        if state is not None:
            gap = state.take(self._paired, axis=1) - self.mood.state_gain * reward.take(self._paired, axis=1)
            news = np.hstack([news, gap / self._gap_sd])
        return news * self.trust

    def predict(self, reward: Floats, state: Floats) -> tuple[Floats, Floats]:
        """The mean and variance of each day's mood given the days before, from what habits leave unexplained."""
        mean = self._mean(reward[None], state[None])
        return mean[0] - self._factor[0] * self._news(mean)[0], self._factor[0] ** 2 - self._noise

    def _mean(self, reward: Floats, state: Floats | None) -> Floats:
        return reward * self._on_reward if state is None else reward * self._on_reward + state * self._on_state

    def _news(self, series: Floats) -> Floats:
        differenced = series.copy()
        differenced[:, 1:] += self._taps[0] * series[:, :-1]
        differenced[:, 2:] += self._taps[1] * series[:, :-2]
        solved, _ = lapack.dtbtrs(self._factor, differenced.T, uplo="L", overwrite_b=1)
        return np.asarray(solved.T)


def _shocks(variance: float, carry: float, days: int) -> Floats:
    shocks = np.full(days, variance * (1 - carry**2))
    shocks[:1] = variance
    return shocks


def _bands(variance: Floats, first: float, second: float) -> Floats:
    """The covariance's diagonals for independent shocks passed through the taps (1, first, second)."""
    bands = np.array([1, first, second])[:, None] * variance
    bands[0, 1:] += first**2 * variance[:-1]
    bands[0, 2:] += second**2 * variance[:-2]
    bands[1, 1:] += first * second * variance[:-1]
    return np.asarray(bands)


# Each parameter moves on a scale without ends: (to that scale, back, the prior's sd on it).
_Scale = tuple[Callable[[float], float], Callable[[float], float], float]
_LEAST_VARIANCE = 1e-3
_MOST_STEPS = 5


def _variance(sd: float) -> _Scale:
    return (lambda v: np.log(v - _LEAST_VARIANCE), lambda x: np.exp(x) + _LEAST_VARIANCE, sd)


def _share(sd: float) -> _Scale:
    return (lambda p: np.log(p / (1 - p)), lambda x: 1 / (1 + np.exp(-x)), sd)


_SCALES: dict[str, _Scale] = {
    "carried": _variance(0.9),
    "carry": _share(0.7),
    "drift": _variance(1.5),
    "drift_carry": _share(0.7),
    "fresh": _variance(1.0),
    "reward_noise": _variance(1.0),
    "episode_share": _share(1.5),
    "state_noise": _variance(1.5),
    "state_gain": (float, float, 0.7),
    "state_echo": (float, float, 0.5),
}


def fit_mood(start: Mood, readings: Readings, unexplained: Callable[[MoodFilter], Floats], caution: float) -> Mood:
    """The most probable mood model, by Fisher scoring, with its lasting parts raised by `caution` standard errors.

    `unexplained` gives filtered series whose squares add up to the expected squared error of each row. Caution pays
    because the two mistakes are unequal: a mood thought too steady hands its good weeks to some habit.
    """
    names = ["carried", "carry", "drift", "drift_carry", "fresh", "reward_noise"]
    names += ["episode_share"] * bool(readings.ratings.max() > 1)
    names += ["state_noise", "state_gain", "state_echo"] * bool(readings.stated.any())
    centre, point = (np.array([_SCALES[name][0](getattr(mood, name)) for name in names]) for mood in (Mood(), start))
    firmness = np.array([_SCALES[name][2] for name in names]) ** -2.0

    def mood_at(point: Floats) -> Mood:
        return replace(start, **{name: float(_SCALES[name][1](x)) for name, x in zip(names, point, strict=True)})

    def errors(point: Floats) -> tuple[Floats, Floats]:
        mood_filter = MoodFilter(mood_at(point), readings)
        return unexplained(mood_filter) * mood_filter.sd, mood_filter.sd

    nudge = 1e-3
    for _ in range(_MOST_STEPS):
        error, sd = errors(point)
        nudged = [errors(point + step) for step in nudge * np.eye(len(point))]
        error_slope = np.array([((moved - error) / sd).ravel() for moved, _ in nudged]) / nudge
        sd_slope = np.array([np.log(moved / sd) for _, moved in nudged]) / nudge
        score = sd_slope @ (((error / sd) ** 2).sum(axis=0) - 1) - error_slope @ (error / sd).ravel()
        information = error_slope @ error_slope.T + 2 * sd_slope @ sd_slope.T + np.diag(firmness)
        step = np.linalg.solve(information, score - firmness * (point - centre))
        point = point + step / max(1, np.abs(step).max())
        if step @ information @ step < 0.5:
            break
    lasting = np.isin(names, ["carried", "drift"])
    return mood_at(point + caution * lasting * np.sqrt(np.diag(np.linalg.inv(information))))

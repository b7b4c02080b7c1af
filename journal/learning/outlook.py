"""The coming days: payoffs still on their way, and forecasts for a plan."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from journal.learning import traces
from journal.learning.diary import Diary
from journal.learning.mixture import Band, Estimate, normal_band
from journal.learning.mood import MoodFilter
from journal.learning.training import Model
from journal.learning.values import band_of
from journal.model.arrays import Floats


@dataclass(frozen=True, eq=False)
class Payoff:
    """Reward still to come from having done a habit, undiscounted."""

    total: Estimate
    by_day: Band  # at: date ordinals


@dataclass(frozen=True, eq=False)
class Forecast:
    """Rewards on a run of coming days."""

    by_day: Band  # at: date ordinals; the band is for the day's reward itself, luck included
    mean: Estimate  # the same for the mean reward of the whole run
    usual: Floats  # by day, with every habit at its usual rate
    gain: Estimate  # what the plan adds to the run's mean reward over that


def payoff(diary: Diary, model: Model, habit: int, today: int) -> Payoff:
    """What doing a habit up to and including today has yet to bring."""
    role, ahead = model.features.sources.roles[habit], np.arange(1, traces.HORIZON)
    at = (today + ahead).astype(float)
    if role.source is None:
        return Payoff(Estimate(0, 0, 0), normal_band(at, 0 * at, 0 * at))
    ages = today - diary.days[diary.done[:, habit]]
    ages = ages[(ages >= 0) & (ages < traces.HORIZON)]
    owed = np.pad(traces.TRACES, ((0, 0), (0, traces.HORIZON)))[:, ages[:, None] + ahead].sum(axis=1).T
    belief = model.posterior.belief.take([role.source]).about(np.vstack([owed.sum(axis=0), owed]))
    band = band_of(belief.times(model.features.scale), at, role.share)
    total = Estimate(float(band.value[0]), float(band.low[0]), float(band.high[0]))
    return Payoff(total, Band(at, band.value[1:], band.low[1:], band.high[1:]))


def forecast(model: Model, plan: Mapping[int, Floats], start: int, days: int) -> Forecast:
    """Forecast `days` days from the ordinal `start`. The plan gives some habits' dose on each of them."""
    features, posterior, scale = model.features, model.posterior, model.features.scale
    length = start - int(features.days[0]) + days
    calendar, extra = features.days[0] + np.arange(length), length - len(features.days)
    series = np.pad(features.sources.series, ((0, 0), (0, extra)))
    explained = features.explain(posterior.mean, series)
    readings = features.readings.map(lambda past: np.pad(past, (0, extra)))
    mood = MoodFilter(model.mood.mood, readings)
    mood_mean, mood_variance = mood.predict(readings.reward - explained.reward, readings.state - explained.state(mood))
    usual = features.level + scale * (explained.reward + mood_mean)[-days:]

    planned, unplanned = _planned_series(model, plan, days)
    change = traces.lay(planned).reshape(-1, days).T
    change = np.pad(change, ((0, 0), (0, len(posterior.mean) - change.shape[1])))
    laid = traces.lay(series[:, -days - traces.HORIZON :])[..., -days:].reshape(-1, days).T
    known = np.hstack([laid, features.context(length)[0][:, -days:].T])
    known[:, features.habit_weights] = 0  # doubt about the usual level is already in the doubt about mood's drift
    doubt = (known + change) @ posterior.root
    covariance = doubt @ doubt.T + _luck(model, mood_variance[-days:], unplanned)

    expected, at = usual + scale * change @ posterior.mean, calendar[-days:].astype(float)
    gain = scale * change.mean(axis=0)
    return Forecast(
        by_day=normal_band(at, expected, scale**2 * np.diag(covariance)),
        mean=_estimate(expected.mean(), scale**2 * covariance.mean()),
        usual=usual,
        gain=_estimate(gain @ posterior.mean, float(posterior.variance_of(gain))),
    )


def _planned_series(model: Model, plan: Mapping[int, Floats], days: int) -> tuple[Floats, Floats]:
    """Each source's planned distance from its mean, and the daily variance of the sources left to chance."""
    sources = model.features.sources
    planned, unplanned = np.zeros((len(sources), days)), sources.series.var(axis=1)
    for habit, dose in plan.items():
        role = sources.roles[habit]
        if role.source is not None:
            done = np.minimum(dose, 1) if not role.slopes else dose > 0
            planned[role.source] += abs(role.share) * (
                (done if role.share > 0 else 1 - done) - sources.mean[role.source]
            )
            unplanned[role.source] = 0
        for slope in role.slopes:
            planned[slope.source], unplanned[slope.source] = slope.steps(dose) - sources.mean[slope.source], 0
    return planned, unplanned


def _luck(model: Model, mood_variance: Floats, unplanned: Floats) -> Floats:
    """The covariance between coming days of mood, rating noise and the habits that were not planned."""
    mood, ahead = model.mood.mood, np.arange(len(mood_variance))
    apart = np.abs(ahead[:, None] - ahead)
    lasting = mood.shared(apart) / (mood.carried + mood.drift)
    sd = np.sqrt(np.maximum(mood_variance - mood.fresh, 0))
    effects = model.posterior.habit_weights @ traces.TRACES
    chance = unplanned @ (effects[:, : len(ahead)] ** 2).sum(axis=1)
    fresh = mood.fresh + model.mood.reward_noise[-traces.HORIZON :].mean() + chance
    return np.asarray(lasting * np.outer(sd, sd) + fresh * np.eye(len(ahead)))


def _estimate(value: float, variance: float) -> Estimate:
    band = normal_band(np.zeros(1), np.array([value]), np.array([variance]))
    return Estimate(float(value), float(band.low[0]), float(band.high[0]))

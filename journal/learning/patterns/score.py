"""Keeping score: each past week is forecast again by a learner that has seen only the days before it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy.special import chdtrc, fdtrc

from journal.learning.diary import Diary
from journal.learning.fit import fit
from journal.learning.mixture import Band, Estimate, Z
from journal.learning.patterns.evidence import Series
from journal.model.arrays import Floats

WEEK = 7
RECENT_DAYS = 28  # rated days in "my recent average", and the fewest that a forecast is made from
KEPT = 12  # weeks that the app keeps score over; each costs a fit
FEWEST_WEEKS = 4
LATELY = 3  # weeks
_ALARM = 0.005  # for each of two signs of change; they are looked at every week, so they must seldom ring by chance

Standing = Literal["better", "ahead", "no better"]


@dataclass(frozen=True, eq=False)
class Week:
    """The rated days of one week, beside what was forecast for them."""

    monday: int
    actual: Floats
    planned: Band  # the forecast for a plan of exactly what was then done
    unplanned: Floats  # the forecast with no word of what would be done
    mean: Estimate  # the planned forecast for the mean of those days
    recent_average: float


@dataclass(frozen=True, eq=False)
class Score:
    """Errors are root mean squares over days, in points."""

    weeks: Sequence[Week]
    error: float
    unplanned_error: float
    average_error: float
    days_held: float  # the share inside the 90% band
    weeks_held: float
    standing: Standing  # against the recent average; "ahead" could still be luck
    changed: bool  # the latest weeks went unlike their forecasts


def mondays(diary: Diary) -> list[int]:
    """The starts of the finished weeks that have a rating, and enough ratings before them."""
    starts = np.flatnonzero(diary.weekday[: max(len(diary.days) - WEEK + 1, 0)] == 0)
    before = np.pad(np.cumsum(diary.rated), (1, 0))
    usable = (before[starts] >= RECENT_DAYS) & (before[starts + WEEK] > before[starts])
    return [int(day) for day in diary.days[starts[usable]]]


def replay_week(diary: Diary, monday: int, learning_rate: float | None) -> Week:
    """Forecast a week as it could have been on the Sunday before."""
    past, first = diary.until(monday - 1), monday - int(diary.days[0])
    rows = slice(first, first + WEEK)
    forecast = fit(past, learning_rate).forecast(_as_a_plan(diary, past, rows), WEEK, monday)
    rated = np.flatnonzero(diary.rated[rows])
    planned = Band(*(part[rated] for part in vars(forecast.by_day).values()))
    # The variance of a mean of n days runs, in step with 1/n, from one day's to the whole week's.
    of_day = float(np.mean((planned.high - planned.value) ** 2))
    of_week = (forecast.mean.high - forecast.mean.value) ** 2
    half = float(np.sqrt(np.interp(1 / len(rated), [1 / WEEK, 1], [of_week, of_day])))
    centre = float(planned.value.mean())
    return Week(
        monday=monday,
        actual=diary.reward[rows][rated],
        planned=planned,
        unplanned=forecast.usual[rated],
        mean=Estimate(centre, centre - half, centre + half),
        recent_average=float(past.reward[past.rated][-RECENT_DAYS:].mean()),
    )


def _as_a_plan(diary: Diary, past: Diary, rows: slice) -> dict[str, Floats]:
    """What was done in a week, in doses as the past knew them. Where that is unknown, habits go on as usual."""
    usual = past.done.sum(axis=0) / np.maximum(past.tracked.sum(axis=0), 1)
    usual = np.where(np.isnan(past.usual_amount), usual, usual.round())  # a part dose would be read as an amount
    doses = diary.dose[rows] * np.nan_to_num(diary.usual_amount / past.usual_amount, nan=1)
    plan = np.tile(usual, (WEEK, 1))
    plan[: len(doses)] = np.where(diary.tracked[rows], doses, usual)  # the diary may stop short of Sunday
    return dict(zip(diary.habits, plan.T, strict=True))


def score(weeks: Sequence[Week]) -> Score:
    """Add up at least one week."""
    losses = np.array(
        [
            [np.sum((week.actual - guess) ** 2) for guess in (week.planned.value, week.unplanned, week.recent_average)]
            for week in weeks
        ]
    )
    errors = np.sqrt(losses.sum(axis=0) / sum(len(week.actual) for week in weeks))
    lead = Series(losses[:, 2] - losses[:, 0]).mean(np.ones(len(weeks), bool))
    days = [_misses(week.actual, week.planned) for week in weeks]
    means = np.array([_misses(week.actual.mean(), week.mean) for week in weeks])
    return Score(
        weeks=weeks,
        error=float(errors[0]),
        unplanned_error=float(errors[1]),
        average_error=float(errors[2]),
        days_held=float(np.mean(np.abs(np.concatenate(days)) <= Z)),
        weeks_held=float(np.mean(np.abs(means) <= Z)),
        standing="no better" if errors[0] >= 0.99 * errors[2] else "better" if lead.low > 0 else "ahead",
        changed=len(weeks) >= 2 * LATELY and _changed(days, means),
    )


def _misses(actual: Floats | float, forecast: Band | Estimate) -> Floats:
    """Errors in standard deviations of the forecast."""
    return np.asarray(Z * (actual - forecast.value) / (forecast.high - forecast.value))


def _changed(days: Sequence[Floats], means: Floats) -> bool:
    """Whether the latest weeks missed by more than both the band and the earlier weeks allow, as wholes or by day."""
    earlier, lately = np.concatenate(days[:-LATELY]), np.concatenate(days[-LATELY:])
    by_day = np.mean(lately**2) / max(float(np.mean(earlier**2)), 1)
    by_week = np.sum(means[-LATELY:] ** 2) / max(float(np.mean(means[:-LATELY] ** 2)), 1)
    return bool(min(fdtrc(len(lately), len(earlier), by_day), chdtrc(LATELY, by_week)) < _ALARM)


def spread_over_week(times: int) -> Floats:
    """A dose for each day that does a habit so many times, evenly spaced."""
    return np.diff(np.floor(np.arange(WEEK + 1) * times / WEEK + 0.5))

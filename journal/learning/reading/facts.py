"""The plain with/without comparison that mood trackers show, and why it differs from the learner's estimate."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from journal.learning.diary import Diary
from journal.learning.fit import Fit
from journal.learning.memory import fade
from journal.learning.values import NOTICEABLE, HabitValue, Verdict
from journal.model.arrays import Flags, Floats

_PERIOD = 30  # days on each side that make up "around that time"
_AGREEMENT = 0.25  # a difference under this share of the plain gap needs no explaining
_LEAST_SHARE = 0.25  # of the difference, for a cause to be named; it must not be lost in the gap's own error either
_MOST_CAUSES = 2
_BEYOND_CHANCE = 2.0  # standard errors


class Cause(Enum):
    """What else sets a habit's days apart."""

    WEEKEND = auto()
    COMPANION = auto()
    STATE = auto()
    DAY_BEFORE = auto()
    PERIOD = auto()
    FORGETTING = auto()


@dataclass(frozen=True)
class Explanation:
    """One cause's part in the plain gap, with the cause's own mean on days with the habit and days without."""

    cause: Cause
    part: float  # in reward
    with_it: float
    without_it: float
    companion: str = ""


@dataclass(frozen=True)
class Facts:
    """The mean reward of rated days with a habit and without it. Days on which it was not tracked are in neither."""

    days_with: int
    days_without: int
    mean_with: float  # NaN with no such day
    mean_without: float
    error: float  # the standard error of the gap, were days independent
    differs: bool  # from the learner's same-day estimate
    explanations: tuple[Explanation, ...]  # largest first
    could_be_chance: bool  # whatever they leave unexplained

    @property
    def comparable(self) -> bool:
        return self.days_with > 0 and self.days_without > 0

    @property
    def gap(self) -> float:
        return self.mean_with - self.mean_without


def plain_facts(fit: Fit, values: Sequence[HabitValue]) -> dict[str, Facts]:
    """The facts about every habit. `values` are the fit's, at any discount."""
    diary = fit.diary
    if not diary.rated.any():
        return {name: Facts(0, 0, np.nan, np.nan, np.inf, False, (), True) for name in diary.habits}
    background = _Background(fit, values)
    return {value.habit: _facts(fit, background, column, value) for column, value in enumerate(values)}


class _Background:
    """What bears on each rated day's reward, whichever habit is being looked at."""

    def __init__(self, fit: Fit, values: Sequence[HabitValue]) -> None:
        diary, rated = fit.diary, fit.diary.rated
        self.reward, self.done, self.tracked = diary.reward[rated], diary.done[rated], diary.tracked[rated]
        self.remembered = fade(diary.days[rated], fit.learning_rate)
        self.effects = np.array([value.same_day.value for value in values])
        week = fit.weekday_effects().value
        weekend = (diary.weekday[rated] >= 5).astype(float)
        left = self.reward - week[diary.weekday[rated]] - self.done @ self.effects
        moods = {
            Cause.STATE: diary.state[rated],
            Cause.DAY_BEFORE: np.append(np.nan, diary.reward[:-1])[rated],
            Cause.PERIOD: _around(diary)[rated],
        }
        centred = np.array([_centred(series) for series in moods.values()])
        slopes = np.linalg.lstsq(centred.T, _centred(left))[0]
        # For each cause: the series as a person would count it, and the reward that it accounts for.
        self.causes = {Cause.WEEKEND: (weekend, weekend * (week[5:].mean() - week[:5].mean()))}
        for (cause, series), slope, known in zip(moods.items(), slopes, centred, strict=True):
            self.causes[cause] = series, max(slope, 0) * known  # a good mood never explains a bad day


def _facts(fit: Fit, background: _Background, column: int, value: HabitValue) -> Facts:
    did = background.done[:, column]
    skipped = background.tracked[:, column] & ~did
    counts, means = (int(did.sum()), int(skipped.sum())), _means(background.reward, did, skipped)
    if not all(counts):
        return Facts(*counts, *means, np.inf, False, (), True)
    error = fit.reward_sd * float(np.sqrt(1 / counts[0] + 1 / counts[1]))
    gap = means[0] - means[1]
    difference = gap - value.same_day.value
    differs = abs(difference) > max(NOTICEABLE * fit.reward_sd, _AGREEMENT * abs(gap))
    found: list[Explanation] = []
    if differs and value.verdict not in (Verdict.UNMEASURABLE, Verdict.INSEPARABLE):
        found = _explanations(fit.diary, background, column, did, skipped)
        found = [one for one in found if one.part / difference >= _LEAST_SHARE and abs(one.part) > error / 3]
        found = sorted(found, key=lambda one: -abs(one.part))[:_MOST_CAUSES]
    unexplained = difference - sum(one.part for one in found)
    return Facts(*counts, *means, error, differs, tuple(found), abs(unexplained) < _BEYOND_CHANCE * error)


def _explanations(diary: Diary, background: _Background, column: int, did: Flags, skipped: Flags) -> list[Explanation]:
    """Each cause's part in a habit's gap: how much more of it the habit's days have, times what it is worth."""
    contrast = did / did.sum() - skipped / skipped.sum()
    found = [
        Explanation(cause, float(contrast @ reward), *_means(series, did, skipped))
        for cause, (series, reward) in background.causes.items()
    ]
    with_it, without_it = background.done[did].mean(axis=0), background.done[skipped].mean(axis=0)
    parts = (with_it - without_it) * background.effects
    parts[column] = 0
    found += [
        Explanation(Cause.COMPANION, parts[other], with_it[other], without_it[other], diary.habits[other])
        for other in (parts.argmin(), parts.argmax())
    ]
    if background.remembered[did].any() and background.remembered[skipped].any():
        lately_with, lately_without = (
            float(np.average(background.reward, weights=background.remembered * days)) for days in (did, skipped)
        )
        forgotten = float(contrast @ background.reward) - (lately_with - lately_without)
        found.append(Explanation(Cause.FORGETTING, forgotten, lately_with, lately_without))
    return [one for one in found if not np.isnan(one.with_it - one.without_it)]


def _around(diary: Diary) -> Floats:
    """The mean reward of the days around each day, leaving out the day and its neighbours. NaN if none is rated."""
    window = (np.abs(np.arange(-_PERIOD, _PERIOD + 1)) > 1).astype(float)
    total, count = (
        np.convolve(series, window)[_PERIOD:-_PERIOD] for series in (np.nan_to_num(diary.reward), diary.rated)
    )
    # In a diary hardly longer than the window, leaving a day out is all that would move this mean.
    return np.asarray(total / np.where((count > 0) & (diary.rated.sum() > 3 * _PERIOD), count, np.nan))


def _mean(series: Floats) -> float:
    known = series[~np.isnan(series)]
    return float(known.mean()) if len(known) else np.nan


def _means(series: Floats, did: Flags, skipped: Flags) -> tuple[float, float]:
    return _mean(series[did]), _mean(series[skipped])


def _centred(series: Floats) -> Floats:
    return np.nan_to_num(series - _mean(series))

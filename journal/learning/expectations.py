"""What each day was expected to bring, how far it differed (its TD error), and who deserves the credit."""

from dataclasses import dataclass

import numpy as np

from journal.learning import traces
from journal.learning.diary import Diary
from journal.learning.training import Model
from journal.model.arrays import Flags, Floats

FEWEST_EARLIER_DAYS = 3  # rated ones, before anything is expected
_LEAST_CREDIT = 0.005  # reward sds
_USUAL_VARIANCE, _USUAL_WEIGHT = 0.5, 3  # a young diary's errors are sized as if it had had a few ordinary days too


@dataclass(frozen=True, eq=False)
class Expectations:
    """One entry per day, or per episode. All three are NaN while too little came before."""

    expected: Floats
    error: Floats  # the TD error: reward - expected; NaN when unrated
    usual_error: Floats  # the sd of that error

    @property
    def known(self) -> Flags:
        """Where there is a TD error."""
        return ~np.isnan(self.error)


@dataclass(frozen=True)
class Credit:
    """What doing a habit on one day added to the reward of the same or a later day."""

    habit: str
    day: int  # when it was done, as a date ordinal
    days_before: int
    reward: float


def expect_mood(model: Model) -> tuple[Floats, Floats]:
    """The mean and variance of each day's mood, from the days before and the state that it began in."""
    readings, mood = model.features.readings, model.mood.mood
    explained = model.features.explain(model.posterior.mean)
    state = readings.state - explained.state(model.mood)
    mean, variance = model.mood.predict(readings.reward - explained.reward, state)
    gain = readings.stated * mood.state_gain * variance / (mood.state_gain**2 * variance + mood.state_noise)
    return mean + gain * (state - mood.state_gain * mean), variance * (1 - gain * mood.state_gain)


def expect_days(diary: Diary, model: Model) -> Expectations:
    """Each day's expected reward, given the days before, its state and what was done, with today's weights."""
    features = model.features
    mood, variance = expect_mood(model)
    expected = features.level + features.scale * (features.explain(model.posterior.mean).reward + mood)
    rated = diary.rated.sum()
    variance = features.scale**2 * (variance + model.mood.reward_noise)
    sd = np.sqrt((rated * variance + _USUAL_WEIGHT * _USUAL_VARIANCE) / (rated + _USUAL_WEIGHT))
    ready = np.where(np.cumsum(diary.rated) - diary.rated >= FEWEST_EARLIER_DAYS, 1, np.nan)
    return Expectations(ready * expected, ready * (diary.reward - expected), ready * sd)


def expect_episodes(diary: Diary, model: Model, days: Expectations) -> Expectations:
    """Each episode's expected reward: its day's, moved by how this episode differs from the day's others."""
    row, scale = diary.episodes.row, model.features.scale
    expected = days.expected[row] + scale * model.contrasts.offset
    within = scale**2 * model.contrasts.variance * (1 - 1 / np.maximum(diary.ratings[row], 1))
    return Expectations(expected, diary.episodes.reward - expected, np.sqrt(days.usual_error[row] ** 2 + within))


def acts(diary: Diary, model: Model, habit: int, rows: slice) -> dict[int, Floats]:
    """How much of each source one habit's acts on some days amount to, against not having done it."""
    role = model.features.sources.roles[habit]
    found = {slope.source: slope.steps(diary.dose[rows, habit]) for slope in role.slopes}
    if role.source is not None:
        found[role.source] = np.where(diary.done[rows, habit], role.share, 0)
    return found


def credit(diary: Diary, model: Model, day: int) -> list[Credit]:
    """The acts of a day and the days before it that bear on its reward, largest first."""
    row = day - int(model.features.days[0])
    rows = slice(max(row - traces.HORIZON + 1, 0), max(row + 1, 0))
    ages = day - diary.days[rows]
    effects = model.posterior.habit_weights @ traces.TRACES[:, ages]
    shares = []
    for habit, name in enumerate(diary.habits):
        added = np.zeros(len(ages))
        for source, amount in acts(diary, model, habit, rows).items():
            added += amount * effects[source]
        shares += [
            Credit(name, day - int(ages[i]), int(ages[i]), float(model.features.scale * added[i]))
            for i in np.flatnonzero(np.abs(added) >= _LEAST_CREDIT)
        ]
    return sorted(shares, key=lambda found: (-abs(found.reward), found.days_before, found.habit))

"""The latest day's TD update, taken apart so that it can be shown."""

from dataclasses import dataclass

import numpy as np

from journal.learning import td, traces
from journal.learning.diary import Diary
from journal.learning.training import Model
from journal.model.arrays import Floats


@dataclass(frozen=True)
class Update:
    """One real update, on the reward's scale: `error = reward - baseline + discount * value_after - value_before`."""

    day: int  # date ordinal
    reward: float
    baseline: float  # what the weekday and mood alone led the learner to expect
    value_before: float  # Q: the discounted reward owed by all that had been done, that day included
    value_after: float  # Q': what was still owed the next morning
    error: float
    changes: dict[str, tuple[float, float]]  # each measurable habit's value before and after


def latest_update(diary: Diary, model: Model, discount: float) -> Update | None:
    """Take the last rated day back out of the weights, and learn it again with the day-by-day form."""
    features, mood, posterior, scale = model.features, model.mood, model.posterior, model.features.scale
    if not len(features.sources):
        return None
    row = int(np.flatnonzero(diary.rated)[-1])
    step, surprise, noise = _reward_step(model, row)
    noise /= (1 - model.learning_rate) ** (mood.day.max() - row)
    covariance = posterior.root @ posterior.root.T
    doubt = covariance @ step
    gain = doubt / (noise - step @ doubt)
    before = td.Knowledge(
        posterior.mean - gain * (surprise - posterior.mean @ step), covariance + np.outer(gain, doubt)
    )

    now, after = (
        np.pad(part, (0, len(step) - len(part))) for part in td.owed(features.sources.series[:, : row + 1], discount)
    )
    # Mood and context enter as features that are owed today only.
    learned, error = td.update(before, step + discount * after, after, surprise, discount, noise)
    value_before, value_after = scale * float(before.weights @ now), scale * float(before.weights @ after)
    old, new = (
        scale * known.weights[: features.habit_weights].reshape(-1, traces.COUNT) @ traces.worth(discount)
        for known in (before, learned)
    )
    reward = float(diary.reward[row])
    return Update(
        day=int(diary.days[row]),
        reward=reward,
        baseline=reward + discount * value_after - value_before - scale * error,
        value_before=value_before,
        value_after=value_after,
        error=scale * error,
        changes={
            name: (float(role.share * old[role.source]), float(role.share * new[role.source]))
            for name, role in zip(diary.habits, features.sources.roles, strict=True)
            if role.source is not None
        },
    )


def _reward_step(model: Model, row: int) -> tuple[Floats, float, float]:
    """A day's features and reward, less what earlier days and its state foretold, and the variance left."""
    mood = model.mood
    mine = mood.day == row
    rows = model.features.filtered(mood, mine)
    # The combination of the day's rows that a change in its reward alone would move.
    nudge = np.zeros((1, len(model.features.days)))
    nudge[0, row] = 1
    response = mood.rows(nudge, 0 * nudge)[0, mine]
    noise = 1 / float(response @ response)
    step = noise * rows @ response
    return step[:-1], float(step[-1]), noise

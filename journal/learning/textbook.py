"""Textbook learners with one weight per habit: the benchmark's rival, and the Guide's comparison.

They credit a habit with all the reward that follows it, whatever caused that. A low `decay` (lambda) leans on the
learner's own guesses, which is biased; a high one leans on the rewards that followed, which is noisy.
"""

import numpy as np

from journal.learning.diary import Diary
from journal.model.arrays import Floats

STEP = 0.01
_CHOICES = 28  # days that Q-learning picks its best from; over every set of habits, its values diverge


def centred(diary: Diary) -> tuple[Floats, Floats]:
    """Rewards by day and habits by day and habit, less their means, with 0 for anything unknown."""
    rated, logged = diary.rated, diary.logged[:, None]
    reward = np.where(rated, diary.reward - diary.reward[rated].sum() / max(rated.sum(), 1), 0)
    return reward, logged * (diary.done - diary.done.sum(axis=0) / max(logged.sum(), 1))


def td_lambda(reward: Floats, habits: Floats, discount: float, decay: float = 0.5, step: float = STEP) -> Floats:
    """Linear SARSA(lambda). Returns the weights after each day (days x habits); the last row holds the values."""
    weights, trace = np.zeros(habits.shape), np.zeros(habits.shape[1])
    for day in range(len(reward) - 1):
        trace = discount * decay * trace + habits[day]
        error = reward[day] + weights[day] @ (discount * habits[day + 1] - habits[day])
        weights[day + 1] = weights[day] + step * trace * error
    return weights


def one_step(reward: Floats, habits: Floats, discount: float, step: float = STEP) -> Floats:
    """One-step Q-learning: the target is the reward plus the value of the best day lately lived."""
    weights = np.zeros(habits.shape)
    level = 0.0  # the value that all days share; without it, the best day's lead would have nowhere to go
    for day in range(len(reward) - 1):
        best = level + (habits[max(day + 2 - _CHOICES, 0) : day + 2] @ weights[day]).max()
        error = reward[day] + discount * best - level - weights[day] @ habits[day]
        weights[day + 1] = weights[day] + step * habits[day] * error
        level += step * error
    return weights


def monte_carlo(reward: Floats, habits: Floats, discount: float, step: float = STEP, horizon: int = 60) -> Floats:
    """Every-visit Monte Carlo: the target is the discounted sum of the rewards that really followed."""
    weights = np.zeros(habits.shape)
    discounts = float(discount) ** np.arange(horizon)
    for day in range(len(reward) - 1):
        followed = reward[day : day + horizon]
        error = followed @ discounts[: len(followed)] - weights[day] @ habits[day]
        weights[day + 1] = weights[day] + step * habits[day] * error
    return weights

"""The day-by-day form of the learner: temporal-difference learning with a Kalman gain.

A day's features are the discounted reward still owed, per unit of weight, by all that has been done. Their weighted
sum Q is the value of where I stand. Tomorrow morning, before anything new is done, that value is Q'. If the weights
were right, Q would equal the day's reward plus the discounted Q'. The gap is the TD error, and it moves the weights.
"""

from dataclasses import dataclass

import numpy as np

from journal.learning import traces
from journal.model.arrays import Floats


@dataclass(frozen=True, eq=False)
class Knowledge:
    """Weights, and the doubt about them."""

    weights: Floats
    covariance: Floats


def owed(recent: Floats, discount: float) -> tuple[Floats, Floats]:
    """The features of the last day of `recent` (sources x days), and of the morning after it."""
    ahead = traces.LAGS[:, None] - np.arange(traces.HORIZON + 1)  # lag x age
    by_age = traces.TRACES @ np.where(ahead >= 0, float(discount) ** np.maximum(ahead, 0), 0)
    done = recent[:, ::-1][:, : traces.HORIZON]
    ages = done.shape[1]
    return (done @ by_age[:, :ages].T).ravel(), (done @ by_age[:, 1 : ages + 1].T).ravel()


def update(
    known: Knowledge, now: Floats, after: Floats, reward: float, discount: float, noise: float = 1
) -> tuple[Knowledge, float]:
    """Learn from one step. Returns the new knowledge and the TD error.

    The gain is large for weights that are in doubt and small for those that are well known.
    """
    error = reward + discount * known.weights @ after - known.weights @ now
    step = now - discount * after
    doubt = known.covariance @ step
    gain = doubt / (step @ doubt + noise)
    return Knowledge(known.weights + gain * error, known.covariance - np.outer(gain, doubt)), float(error)


def forget(known: Knowledge, prior: Knowledge, learning_rate: float) -> Knowledge:
    """Let a day pass: all evidence fades towards the prior, which keeps the gain from ever falling to zero."""
    held, first = np.linalg.inv(known.covariance), np.linalg.inv(prior.covariance)
    covariance = np.linalg.inv((1 - learning_rate) * held + learning_rate * first)
    pull = (1 - learning_rate) * held @ known.weights + learning_rate * first @ prior.weights
    return Knowledge(covariance @ pull, covariance)

"""The learning rate: how fast evidence fades, and which rate would have predicted a diary best."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from journal.learning import traces
from journal.model.arrays import Floats, Ints

CANDIDATE_RATES = (0.0, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2)
_CHECKPOINTS = 48
_SHORTEST_STRETCH = 7  # rows between checkpoints
_MOST_FEATURES = 32
_HIDDEN_SIZE = np.array([0.1, 0.03])  # of a same-day and a next-day effect that changed, in reward sds
_ACTIVE_CHANCE, _ACTIVE_SD = 0.15, 0.5  # the quick learner's prior for one weight, in reward sds
_LEAD_NEEDED = 5.0  # log likelihood by which a shorter memory must beat never forgetting


@dataclass(frozen=True)
class RateScore:
    """How well one learning rate predicted each stretch of the diary from the days before it."""

    rate: float
    error: float  # root mean square, on the reward's scale
    lead: float  # log likelihood over never forgetting, or over ignoring habits if that did better
    lead_sd: float


def fade(day: Ints, learning_rate: float) -> Floats:
    """What is left of the evidence of each day on the last of them."""
    return np.asarray((1 - learning_rate) ** (day.max(initial=0) - day), dtype=float)


def score_rates(rows: Floats, day: Ints, weights: Floats, sources: int, unit: float) -> list[RateScore]:
    """Replay the diary at each rate, predicting every stretch before learning from it.

    Refitting everything so often would be slow. A quick learner relearns the same-day and next-day weights that the
    diary gives most reason to watch, and the rest stay as the full fit has them.
    """
    order = np.argsort(day, kind="stable")
    stretches = np.array_split(order, max(1, min(_CHECKPOINTS, len(day) // _SHORTEST_STRETCH)))
    watched = _watched(rows, weights, sources)
    data = np.vstack([rows[watched], rows[-1] - weights @ rows[:-1] + weights[watched] @ rows[watched]])

    keep = 1 - np.array(CANDIDATE_RATES)[:, None, None]
    gram, last, losses = np.zeros((len(keep), len(data), len(data))), 0, []
    for stretch in stretches:
        part, end = data[:, stretch], day[stretch].max(initial=0)
        losses.append(((part[-1] - _quick_weights(gram) @ part[:-1]) ** 2).sum(axis=1))
        gram = gram * keep ** (end - last) + (part * keep ** (end - day[stretch])) @ part.T
        last = end
    loss = np.array(losses)
    # Where habits explain nothing, forgetting wins merely by guessing zero. That is no reason to forget.
    ignorant = np.array([data[-1, stretch] @ data[-1, stretch] for stretch in stretches])
    leads = (min(loss[:, 0], ignorant, key=np.sum)[:, None] - loss) / 2
    errors = unit * np.sqrt(loss.sum(axis=0) / max(len(day), 1))
    columns = zip(CANDIDATE_RATES, errors, leads.sum(axis=0), leads.std(axis=0) * np.sqrt(len(leads)), strict=True)
    return [RateScore(*map(float, column)) for column in columns]


def _watched(rows: Floats, weights: Floats, sources: int) -> Ints:
    """The weights that explain most, and the same-day ones of common habits, whose effect may have cancelled out."""
    quick = (traces.COUNT * np.arange(sources)[:, None] + np.arange(2)).ravel()
    stake = np.vecdot(rows, rows)[quick] * (weights[quick] ** 2 + np.tile(_HIDDEN_SIZE**2, sources))
    return quick[np.argsort(-stake, kind="stable")[:_MOST_FEATURES]]


def _quick_weights(gram: Floats) -> Floats:
    """Ridge weights, each then scaled by the chance that it is not zero."""
    covariance = np.linalg.inv(gram[:, :-1, :-1] + np.eye(gram.shape[1] - 1) / _ACTIVE_SD**2)
    mean, variance = np.matvec(covariance, gram[:, -1, :-1]), np.diagonal(covariance, axis1=1, axis2=2)
    log_odds = (
        np.log(_ACTIVE_CHANCE / (1 - _ACTIVE_CHANCE)) + (mean**2 / variance + np.log(variance / _ACTIVE_SD**2)) / 2
    )
    return np.asarray(mean * expit(log_odds))


def choose_rate(scores: list[RateScore]) -> float:
    """Never forget unless forgetting clearly predicts better; then the longest memory that is nearly the best."""
    best = max(scores, key=lambda score: score.lead)
    if best.lead < max(_LEAD_NEEDED, best.lead_sd):
        return 0.0
    return min(score.rate for score in scores if score.lead >= 0.85 * best.lead)

"""What the episodes of one day say about each other, which the day's mean throws away."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from journal.learning.diary import Diary
from journal.learning.features import Features
from journal.model.arrays import Floats

_FEWEST_CONTRASTS = 10
_PRIOR_SD = 1.0  # of what a habit does to its own episode, in sds of episodes within a day
_LOOSENESS = 0.15  # relative: even an effect that stays in its episode maps only roughly onto the day's mean
_UNRELATED_CHANCE = 0.2  # that an episode stands out for a reason that leaves the day unchanged, such as its hour


@dataclass(frozen=True, eq=False)
class Contrasts:
    """Differences between the rated episodes of a day, in sds of the daily reward."""

    offset: Floats  # per episode: how far it was expected to stand from its day's mean
    variance: float  # of an episode around that
    evidence: Floats | None  # per source, for belief.Evidence


def find_contrasts(diary: Diary, features: Features, learning_rate: float) -> Contrasts:
    """Regress each episode's distance from its day's mean on what was done in it and the state it began in."""
    episodes, sources = diary.episodes, features.sources
    compared = ~np.isnan(episodes.reward) & (diary.ratings[episodes.row] > 1)
    distance = np.where(compared, episodes.reward - diary.reward[episodes.row], 0) / features.scale
    freedom = np.maximum(diary.ratings - 1, 0).sum()
    if freedom < _FEWEST_CONTRASTS or not distance.any():
        return Contrasts(np.zeros(len(distance)), float((distance @ distance + 1) / (freedom + 1)), None)

    inputs = _inputs(diary, features).multiply(compared[:, None]).tocsr()
    by_day = sparse.csr_array(
        (compared * 1.0, (episodes.row, np.arange(len(compared)))), (len(diary.days), len(compared))
    )
    day_means = (by_day @ inputs).multiply(1 / np.maximum(diary.ratings, 1)[:, None]).tocsr()
    fade = (1 - learning_rate) ** (diary.days[-1] - diary.days)
    gram = inputs.T @ inputs.multiply(fade[episodes.row, None])
    gram -= day_means.T @ day_means.multiply((fade * diary.ratings)[:, None])
    covariance = np.linalg.inv(gram.toarray() + np.eye(inputs.shape[1]) / _PRIOR_SD**2)
    lift = covariance @ (inputs.T @ (fade[episodes.row] * distance))
    offset = (inputs @ lift - (day_means @ lift)[episodes.row]) * compared
    learned = 1 - np.diag(covariance) / _PRIOR_SD**2  # 0 for a habit that never differs within a day
    variance = float((((distance - offset) ** 2).sum() + 1) / (max(freedom - learned.sum(), 0) + 1))

    evidence = np.zeros((len(sources), 3))
    for source in np.flatnonzero(learned[: sources.bundles] > 0.5):
        days = diary.done[:, sources.habit[source]] & diary.rated
        share = np.where(diary.ratings > 1, day_means[:, [source]].toarray()[:, 0], 1)[days].mean()
        error = variance * covariance[source, source] / learned[source]
        evidence[source] = _same_day_evidence(share * lift[source] / learned[source], share**2 * error)
    return Contrasts(offset, variance, evidence)


def _inputs(diary: Diary, features: Features) -> sparse.csr_array:
    """Episodes x (whether each habit was done in it, then its state against the day's other states)."""
    episodes, sources = diary.episodes, features.sources
    actions = (np.ones(len(episodes.action_habit)), (episodes.action_episode, episodes.action_habit))
    done = sparse.csr_array(actions, (len(episodes.row), len(diary.habits))).sign()[:, sources.habit[: sources.bundles]]
    stated, state = ~np.isnan(episodes.state), np.nan_to_num(episodes.state)
    mean = np.bincount(episodes.row, state) / np.maximum(np.bincount(episodes.row, stated), 1)
    return sparse.hstack([done, sparse.csr_array(((state - mean[episodes.row]) * stated)[:, None])], format="csr")


def _same_day_evidence(effect: float, error: float) -> tuple[float, float, float]:
    """Precision, pull and log odds at zero, from an episode's lift as a share of its day."""

    def log_density(variance: float) -> float:
        return float(-(effect**2 / variance + np.log(variance)) / 2)

    loose = error + (_LOOSENESS * effect) ** 2
    spread = np.logaddexp(
        np.log(1 - _UNRELATED_CHANCE) + log_density(error), np.log(_UNRELATED_CHANCE) + log_density(error + 0.5**2)
    )
    return 1 / loose, effect / loose, log_density(loose) - float(spread)

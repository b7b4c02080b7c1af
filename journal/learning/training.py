"""Learning from a whole diary: mood and habits in turn, each from what the other leaves unexplained."""

from dataclasses import dataclass

import numpy as np

from journal.learning import batch, memory
from journal.learning.arrays import Floats
from journal.learning.batch import Posterior
from journal.learning.contrasts import Contrasts, find_contrasts
from journal.learning.diary import Diary
from journal.learning.features import Features
from journal.learning.mood import Mood, MoodFilter, fit_mood

_FIRST_ROUNDS, _LAST_ROUNDS = 4, 14


@dataclass(frozen=True, eq=False)
class Model:
    """Everything learned from a diary, in sds of its daily reward."""

    features: Features
    mood: MoodFilter
    posterior: Posterior
    contrasts: Contrasts
    learning_rate: float
    rate_scores: list[memory.RateScore]


def train(diary: Diary, learning_rate: float | None) -> Model:
    """Fit a diary of at least one day. Mood and the choice of rate always draw on all of it."""
    features = Features.of(diary)
    contrasts = find_contrasts(diary, features, 0)
    mood, posterior = MoodFilter(Mood(), features.readings), None
    for _ in range(2 if features.has_states else 1):
        posterior = batch.solve(
            _gram(features.filtered(mood)), features.context_sd, contrasts.evidence, posterior, _FIRST_ROUNDS
        )
        mood = _refit_mood(features, mood, posterior)
    rows = features.filtered(mood)
    posterior = batch.solve(_gram(rows), features.context_sd, contrasts.evidence, posterior, _LAST_ROUNDS)

    unit = features.scale * float(np.median(mood.sd)) if len(mood.sd) else 0.0
    scores = memory.score_rates(rows, mood.day, posterior.mean, len(features.sources), unit)
    rate = memory.choose_rate(scores) if learning_rate is None else learning_rate
    if rate > 0:
        rows *= np.sqrt(memory.fade(mood.day, rate))
        contrasts = find_contrasts(diary, features, rate)
        posterior = batch.solve(_gram(rows), features.context_sd, contrasts.evidence, None, _LAST_ROUNDS)
    return Model(features, mood, posterior, contrasts, rate, scores)


def _gram(rows: Floats) -> Floats:
    return rows @ rows.T


def _refit_mood(features: Features, mood: MoodFilter, posterior: Posterior) -> MoodFilter:
    """Fit mood to what the weights leave over, counting the doubt about the weights as error too.

    Leftovers alone look calmer than mood is, because the weights have been fitted to some of its noise.
    """
    readings = features.readings
    probes = max(1, min(16, 4000 // len(features.days)))
    signs = np.random.default_rng(0).choice([-1.0, 1.0], (probes, len(posterior.mean)))
    fitted = features.explain(posterior.mean)
    doubts = [features.explain(posterior.root @ sign / np.sqrt(probes)) for sign in signs]
    reward = np.array([readings.reward - fitted.reward, *(doubt.reward for doubt in doubts)])

    def unexplained(trial: MoodFilter) -> Floats:
        if not features.has_states:
            return trial.rows(reward, None)
        return trial.rows(reward, np.array([readings.state - fitted.state(trial), *(d.state(trial) for d in doubts)]))

    return MoodFilter(fit_mood(mood.mood, readings, unexplained), readings)

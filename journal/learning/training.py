"""Learning from a whole diary: mood and habits in turn, each from what the other leaves unexplained."""

from dataclasses import dataclass, replace

import numpy as np

from journal.learning import batch, memory, turbulence
from journal.learning.batch import Posterior
from journal.learning.contrasts import Contrasts, find_contrasts
from journal.learning.diary import Diary
from journal.learning.features import Features
from journal.learning.mood import Mood, MoodFilter, fit_mood
from journal.learning.motives import find_motives
from journal.model.arrays import Floats

_DRAFT_ROUNDS, _FINAL_ROUNDS = 3, 8
_DRAFT_DAYS = 1_100
_SETTLED_DAYS = 10  # how many days of evidence the long-run noise counts for when memory is short
_CAUTION = 0.3  # standard errors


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
    # Mood gets the first go at everything, so that habits must earn what they take from it.
    mood = _fit_mood(features, Mood(), None)
    features, mood, draft = _draft(features, mood, contrasts, None)
    if features.has_states:  # how far a state can be trusted only shows once the habits are roughly right
        features, mood, draft = _draft(features, mood, contrasts, draft)

    rows = features.filtered(mood)
    unit = features.scale * float(np.median(mood.sd)) if len(mood.sd) else 0.0
    scores = memory.score_rates(rows, mood.day, draft.mean, len(features.sources), unit)
    rate = memory.choose_rate(scores) if learning_rate is None else learning_rate
    if rate > 0:
        fade = memory.fade(mood.day, rate)
        rows *= np.sqrt(fade)
        contrasts = find_contrasts(diary, features, rate)
        draft = batch.solve(rows, features, contrasts.evidence, draft, _DRAFT_ROUNDS)
        # A change in a habit's worth has so far passed for noise. Measure the noise again on what is remembered.
        errors = rows[-1] - draft.mean @ rows[:-1]
        calm = np.sqrt((fade.sum() + _SETTLED_DAYS) / (errors @ errors + _SETTLED_DAYS))
        mood = MoodFilter(mood.mood, features.readings, calm * mood.trust)
        rows *= calm
    posterior = batch.solve(rows, features, contrasts.evidence, draft, _FINAL_ROUNDS)
    return Model(features, mood, posterior, contrasts, rate, scores)


def _draft(
    features: Features, mood: MoodFilter, contrasts: Contrasts, start: Posterior | None
) -> tuple[Features, MoodFilter, Posterior]:
    """Rough weights from the last few years, and the mood that they leave over."""
    if features.has_states:
        features = replace(features, motives=find_motives(features.sources, features.readings, mood))
    recent = features.latest(_DRAFT_DAYS)
    rows = recent.filtered(mood if len(recent.days) == len(features.days) else MoodFilter(mood.mood, recent.readings))
    draft = batch.solve(rows, features, contrasts.evidence, start, _DRAFT_ROUNDS)
    return features, _fit_mood(features, mood.mood, draft), draft


def _fit_mood(features: Features, start: Mood, posterior: Posterior | None) -> MoodFilter:
    """Fit mood to what the weights leave over, counting the doubt about the weights as error too.

    Leftovers alone look calmer than mood is, because the weights have been fitted to some of its noise.
    """
    readings = features.readings
    parts = [features.explain(np.zeros(features.habit_weights + len(features.context_prior[0])))]
    if posterior is not None:
        probes = max(1, min(16, 4000 // len(features.days)))
        signs = np.random.default_rng(0).choice([-1.0, 1.0], (probes, len(posterior.mean)))
        parts = [features.explain(w) for w in (posterior.mean, *(signs @ posterior.root.T / np.sqrt(probes)))]
    reward = -np.array([part.reward for part in parts])
    reward[0] += readings.reward

    def unexplained(trial: MoodFilter) -> Floats:
        if not features.has_states:
            return trial.rows(reward, None)
        state = -np.array([part.state(trial) for part in parts])
        state[0] += readings.state
        return trial.rows(reward, state)

    mood = MoodFilter(fit_mood(start, readings, unexplained, _CAUTION), readings)
    return MoodFilter(mood.mood, readings, turbulence.trust(unexplained(mood)[0], mood.day))

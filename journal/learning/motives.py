"""Habits that are chosen by mood, such as a walk on a low morning.

A logged state removes that bias for its own day. It also shows which habits are chosen this way, and doing one of
those is then a sign of how the day began: a strong sign when no state was logged, and a faint one when it was, since
a state is rounded and mood is not. Each sign is a feature of the context, so that the habit is not blamed for it.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from journal.learning import traces
from journal.learning.mood import MoodFilter, Readings
from journal.learning.sources import Sources
from journal.model.arrays import Floats

_LED_CHANCE, _LED_SD = 0.2, 0.7  # the prior for how far the state differs on days with a habit, in state sds
_LEAST_CHANCE = 0.1
# A choice may follow the felt mood or only the rounded state. The sign is set between the two, with doubt to match.
_FELT_SHARE, _FELT_DOUBT = 0.55, 0.4
_LOOSENESS = 0.25  # relative doubt about carrying a lead over to days without a state


@dataclass(frozen=True, eq=False)
class Motives:
    """Features (signs x days) as they bear on the reward and the state, and the prior for their weights."""

    on_reward: Floats
    on_state: Floats
    mean: Floats
    sd: Floats


def no_motives(days: int) -> Motives:
    return Motives(np.zeros((0, days)), np.zeros((0, days)), np.zeros(0), np.zeros(0))


def find_motives(sources: Sources, readings: Readings, mood_filter: MoodFilter) -> Motives:
    """Compare the part of each state that the days before did not foretell on days with and without each habit."""
    mood, stated = mood_filter.mood, readings.stated > 0
    expected, doubt = mood_filter.predict(readings.reward, readings.state)
    news = (readings.state - mood.state_gain * expected)[stated]
    news, spread = news - news.mean(), news.var()
    done = sources.series[:, stated] - sources.series[:, stated].mean(axis=1, keepdims=True)
    variance = 1 / (np.vecdot(done, done) / spread + _LED_SD**-2)
    lead = variance * (done @ news) / spread
    chance = expit(np.log(_LED_CHANCE / (1 - _LED_CHANCE)) + (lead**2 / variance + np.log(variance / _LED_SD**2)) / 2)
    led = chance > _LEAST_CHANCE
    lead, variance = (chance * lead)[led], (chance * (variance + (1 - chance) * lead**2))[led]

    unknown = float(np.median(doubt[stated]))
    to_mood = mood.state_gain * unknown / (mood.state_gain**2 * unknown + mood.state_noise)
    rounding = np.diff(np.unique(readings.state[stated])).min() ** 2 / 12
    # By Bayes' rule the log odds of the habit move by lead / variance for each unit of mood hidden by rounding.
    hidden = rounding * lead / np.maximum(spread - lead**2 * done[led].var(axis=1), rounding)
    signs = np.vstack([sources.series[led] * stated, sources.series[led] * ~stated])
    mean = np.concatenate([_FELT_SHARE * hidden, lead + _FELT_SHARE * hidden])
    sd = np.concatenate([_FELT_DOUBT * np.abs(hidden), np.sqrt(variance + (_LOOSENESS * lead) ** 2)])

    lasting = (1 - mood.fresh / unknown) * mood.carry**traces.LAGS * (traces.LAGS > 0)
    after = np.reshape([np.convolve(sign, lasting)[: len(sign)] for sign in signs], signs.shape)
    used = signs.any(axis=1)
    return Motives(
        (signs + after)[used], mood.state_gain * after[used], to_mood * mean[used], abs(to_mood) * sd[used] + 1e-4
    )

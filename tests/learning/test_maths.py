"""The quick routes give the same answers as the slow, obvious ones."""

import numpy as np
import pytest
from scipy.stats import norm

from journal.learning import prior, traces, turbulence
from journal.learning.belief import Belief, Chances, Evidence
from journal.learning.mixture import Mixture
from journal.learning.mood import Mood, MoodFilter, Readings
from tests.learning.diaries import learn, quiet_days


def test_traces_are_convolutions():
    rng = np.random.default_rng(0)
    series, weights = rng.random((2, 190)), rng.random((2, traces.COUNT))
    expected = np.array([[np.convolve(row, trace)[:190] for trace in traces.TRACES] for row in series])
    assert traces.lay(series) == pytest.approx(expected)
    assert traces.reward_from(series, weights) == pytest.approx(np.einsum("st,std->d", weights, expected))


def test_the_mood_filter_inverts_the_full_covariance_across_gaps():
    rng, days, mood = np.random.default_rng(0), 500, Mood(state_gain=0.8)
    ratings, stated = rng.integers(0, 3, days), rng.integers(0, 2, days)
    ratings[50:420] = stated[50:420] = 0
    reward, state = rng.normal(size=(2, days))
    mood_filter = MoodFilter(mood, Readings(reward, ratings, state, stated))

    day = np.concatenate([np.flatnonzero(ratings), np.flatnonzero(stated)])
    is_state = np.arange(len(day)) >= np.count_nonzero(ratings)
    apart, gain = np.abs(day[:, None] - day), np.where(is_state, mood.state_gain, 1)
    covariance = np.outer(gain, gain) * (mood.shared(apart) + mood.fresh * (apart == 0))
    covariance += np.diag(np.where(is_state, mood.state_noise, mood_filter.reward_noise[day]))
    read = np.where(is_state, state[day], reward[day])
    expected = read @ np.linalg.solve(covariance, read)
    assert (mood_filter.rows(reward[None], state[None]) ** 2).sum() == pytest.approx(expected, rel=1e-3)


def test_noise_and_carry_are_recovered():
    fit = learn(quiet_days(3000))
    assert fit.noise_sd == pytest.approx(0.495, abs=0.03)
    assert fit.carry() == pytest.approx(0.25, abs=0.06)


def test_one_habits_posterior_matches_sampling_from_the_prior():
    rng, draws = np.random.default_rng(0), 40_000
    precision = 6 * traces.TRACES @ traces.TRACES.T
    pull = precision @ (0.6 * 0.5**traces.PEAKS)
    chances = Chances.at_first(1)
    weights, chance = [np.zeros((1, traces.COUNT))], [chances.matters[0, :1]]
    for family, share in zip(prior.FAMILIES, chances.family[0], strict=True):
        rung = rng.choice(len(prior.SIZES), draws, p=np.tile(chances.size[0], 2) / 2)
        size = rng.normal(prior.SIZES[rung], prior.SIZE_SD[rung])
        play = rng.normal(size=(draws, family.play.shape[1])) @ family.play.T
        weights.append(size[:, None] * rng.choice(family.shapes, draws) + play)
        chance.append(np.full(draws, chances.matters[0, 1] * share / draws))
    weights = np.vstack(weights)
    chance = np.concatenate(chance) * np.exp(weights @ pull - np.vecdot(weights @ precision, weights) / 2)

    belief = Belief(Evidence(precision[None], pull[None]), chances)
    mean, covariance = belief.moments()
    sampled = np.cov(weights.T, aweights=chance, ddof=0)
    assert mean[0] == pytest.approx(np.average(weights, axis=0, weights=chance), abs=0.003)
    assert covariance[0] == pytest.approx(sampled, abs=0.002)
    worth = traces.worth(0.9)
    assert belief.about(worth).sd.item() == pytest.approx(np.sqrt(worth @ sampled @ worth), rel=0.03)


def test_a_normal_belief_has_the_normal_interval():
    one = np.ones((1, 1))
    low, high = Mixture(one, one, 3 * one, 2 * one).interval()
    assert (low.item(), high.item()) == pytest.approx(norm.interval(0.9, 3, 2), abs=1e-3)


def test_only_stormy_stretches_are_trusted_less():
    errors, day = np.random.default_rng(0).normal(size=400), np.arange(400)
    assert turbulence.trust(errors, day) == 1
    errors[100:120] *= 4
    trust = turbulence.trust(errors, day)
    assert trust[100:120].mean() < 0.6 * np.median(trust)

import numpy as np
import pytest
from scipy import stats

from journal.learning.patterns.evidence import Series, clear
from journal.simulation.lives import wander


def test_many_comparisons_raise_the_bar():
    assert clear([0.02]) == [True]
    assert clear([0.02, 0.5, 0.001]) == [False, False, True]
    assert clear([0.02, 0.01]) == [True, True]
    assert clear([]) == []


def test_two_unrelated_slow_series_fool_a_t_test_and_seldom_us():
    rng, fooled = np.random.default_rng(0), []
    for _ in range(200):
        mood, marked = wander(rng, (300,), 0.9), wander(rng, (300,), 0.9) > 0
        ours = Series(mood).contrast(marked, np.ones(300, bool))
        fooled.append([stats.ttest_ind(mood[marked], mood[~marked]).pvalue < 0.05, ours.p < 0.05])
    plain, careful = np.mean(fooled, axis=0)
    assert plain > 0.3
    assert careful < 0.08


def test_a_contrast_compares_like_with_like_and_skips_unknowns():
    values = np.array([0, 0, 1, np.nan, 5, 6, 6, 6])
    marked = np.array([0, 0, 1, 1, 0, 1, 1, 1], bool)
    assert Series(values, np.repeat([0, 1], 4)).contrast(marked, np.ones(8, bool)).value == pytest.approx(1)


def test_identical_ratings_are_no_finding():
    assert Series(np.full(50, 0.1)).contrast(np.arange(50) % 3 == 0, np.ones(50, bool)).p > 0.99

"""The day-by-day form: known answers, and agreement with the batch form."""

import numpy as np
import pytest

from journal.learning import batch, td, textbook, traces
from journal.learning.notebook import diary_of
from tests.learning.diaries import learn, quiet_days, with_effect


def test_five_state_random_walk_learns_one_sixth_to_five_sixths():
    # As with habits, the step ahead is what is owed before chance acts again: here the mean of both neighbours.
    rng, states = np.random.default_rng(0), np.eye(7)[:, 1:-1]
    known = td.Knowledge(np.zeros(5), 100 * np.eye(5))
    for _ in range(1500):
        state = 3
        while 0 < state < 6:
            moved = state + rng.choice([-1, 1])
            after = (states[state - 1] + states[state + 1]) / 2
            known, _ = td.update(known, states[state], after, reward=float(moved == 6), discount=1)
            state = moved
    assert known.weights == pytest.approx(np.arange(1, 6) / 6, abs=0.03)


@pytest.mark.parametrize("discount", [0, 0.5, 1, 1.05])
def test_what_is_owed_falls_by_the_traces_of_the_day(discount):
    done = np.random.default_rng(1).random((3, 150))
    now, after = td.owed(done, discount)
    assert now - discount * after == pytest.approx(traces.lay(done)[..., -1].ravel())


def test_a_single_act_is_owed_its_whole_discounted_value():
    now, _ = td.owed(np.ones((1, 1)), 0.9)
    assert now == pytest.approx(traces.worth(0.9))


@pytest.mark.parametrize(("discount", "learning_rate"), [(0, 0), (0.9, 0), (1.05, 0), (0.9, 0.02)])
def test_stepping_through_the_diary_reaches_the_batch_weights(discount, learning_rate):
    days = with_effect(quiet_days(120, habits=("walk", "read")), "walk", [-0.3, 0.6, 0.3]).sample(100, random_state=0)
    model = learn(days, learning_rate).model
    features, mood, size = model.features, model.mood, len(model.posterior.mean)

    owed = np.array([td.owed(features.sources.series[:, : day + 1], discount) for day in range(len(features.days))])
    context, _ = features.context(len(features.days))
    now = mood.rows(np.vstack([owed[:, 0].T, context]), None)
    after = mood.rows(np.vstack([owed[:, 1].T, 0 * context]), None)
    reward = mood.rows(features.readings.reward[None], None)[0]

    mean, root = batch.solve_normal(np.zeros((size + 1, size + 1)), model.posterior.prior)
    known = prior = td.Knowledge(mean, root @ root.T)
    for row, waited in enumerate(np.diff(mood.day, prepend=0)):
        for _ in range(waited):
            known = td.forget(known, prior, learning_rate)
        known, _ = td.update(known, now[:, row], after[:, row], reward[row], discount)

    assert np.abs(known.weights).max() > 0.3
    assert known.weights == pytest.approx(model.posterior.mean, abs=1e-7)


@pytest.mark.parametrize("with_states", [False, True])
def test_the_latest_update_adds_up_and_ends_at_todays_value(with_states):
    days = with_effect(quiet_days(), "walk", [0.5, 0.3])
    days["state"] = days["reward"].shift().round() if with_states else np.nan
    days.loc[days.index[-1], ["walk", "reward"]] = 1, 2
    fit = learn(days)
    update = fit.latest_update(0.9)
    assert update.error == pytest.approx(
        update.reward - update.baseline + 0.9 * update.value_after - update.value_before
    )
    assert update.error == pytest.approx(fit.days.error[-1], abs=0.1)
    before, after = fit.latest_update(0).changes["walk"]
    assert after > before
    assert update.changes["walk"][1] == pytest.approx(fit.values(0.9)[0].value, abs=0.01)


@pytest.mark.parametrize("learner", [textbook.td_lambda, textbook.one_step, textbook.monte_carlo])
def test_textbook_learners_find_an_immediate_effect(learner):
    days = with_effect(quiet_days(4000, noise=0.1), "walk", [1])
    weights = learner(*textbook.centred(diary_of(days)), 0.5)
    assert weights[-1000:].mean(axis=0) == pytest.approx([1, 0, 0, 0], abs=0.1)


def test_only_a_long_trace_credits_a_late_reward():
    reward, habits = textbook.centred(diary_of(with_effect(quiet_days(4000, noise=0.1), "walk", [0, 0, 1])))
    assert textbook.one_step(reward, habits, 0.9)[-1000:, 0].mean() == pytest.approx(0, abs=0.15)
    assert textbook.monte_carlo(reward, habits, 0.9)[-1000:, 0].mean() == pytest.approx(0.81, abs=0.2)

from functools import partial

import numpy as np
import pytest

from journal.config import APP_ROOT, shipped
from journal.learning import textbook
from journal.learning.fit import fit
from journal.learning.patterns import comparison
from journal.services import values
from journal.services.patterns import guide
from journal.ui.guide import numbers
from journal.ui.guide.update import steps
from journal.ui.verdicts import points
from tests.habits import diaries
from tests.patterns.diaries import Life


def test_the_tour_has_every_idea_and_each_leads_to_a_page():
    ideas = shipped("guide")["ideas"]
    assert {idea["term"] for idea in ideas} >= {
        *("agent", "environment", "state", "action", "reward", "policy", "value", "law of effect", "prediction"),
        *("discounting", "delayed reward", "experience replay", "exploration", "online learning"),
    }
    assert all((APP_ROOT / "pages" / f"{idea['page']}.py").exists() for idea in ideas)


def test_the_demo_stands_in_until_there_is_something_to_learn_from(journal):
    assert guide.example(journal).demo
    Life(1, days=60).store(journal)
    assert guide.example(journal) == journal


@pytest.mark.parametrize("discount", [0, 0.9, 1.05])
def test_the_steps_of_an_update_add_up(discount):
    life = Life(2)
    life.mood += 0.8 * np.roll(life.choose(0, 0.3), 1)
    update = fit(life.diary()).latest_update(discount)
    guess, came, later, better, surprise = (figure for _, figure, _ in steps(update, discount))
    assert surprise == pytest.approx(update.error, abs=0.02)
    assert better == pytest.approx(came + later)
    assert surprise == pytest.approx(better - guess)


def test_lambda_trades_bias_for_variance_on_a_delayed_payoff():
    life = Life(3, days=4000, habits=4, missing=0)
    life.mood += 0.8 * np.roll(life.choose(0, 0.4), 3) - 0.4
    diary = life.diary()
    (low, steady), (high, shaky) = (
        comparison.settling(comparison.run(partial(textbook.td_lambda, decay=decay), diary, 0.9).values[:, 0])
        for decay in (0, 1)
    )
    truth = 0.8 * 0.9**3
    assert abs(high - truth) < abs(low - truth) / 2
    assert shaky > 2 * steady


def test_all_three_textbook_learners_can_be_drawn_for_a_long_diary_of_many_habits():
    diary = Life(5, days=2000, habits=60).diary()
    for learner in (textbook.one_step, textbook.td_lambda, textbook.monte_carlo):
        assert np.abs(comparison.run(learner, diary, 0.9).values).max() < 3


def test_a_learner_that_runs_away_is_left_out():
    assert comparison.run(partial(textbook.td_lambda, decay=1), Life(4, days=2000).diary(), 1.05) is None


def test_the_tour_gives_the_same_later_effect_as_the_habits_page(journal):
    diaries.store(journal, diaries.life(300, {"Drinks": [0.4, 0, 0, -0.9]}))
    later = values.read(journal).timing("Drinks").later.value
    assert f"{points(later)} afterwards" in numbers.delay(journal)

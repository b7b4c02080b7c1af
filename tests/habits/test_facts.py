import numpy as np
import pytest

from journal.learning.reading.facts import Cause, plain_facts
from tests.habits.diaries import fitted, life

DAYS = 700


def facts_of(days, habit, learning_rate=0):
    learned = fitted(days, learning_rate)
    return plain_facts(learned, learned.values(0.9))[habit]


def by_chance(chances):
    return (np.random.default_rng(5).random(DAYS) < chances).astype(float)


def test_the_facts_are_plain_means_over_rated_days():
    days = life(60)
    days.iloc[::7, days.columns.get_loc("reward")] = np.nan
    facts, groups = facts_of(days, "Friends"), days.groupby("Friends")["reward"]
    assert [facts.days_without, facts.days_with] == groups.count().tolist()
    assert [facts.mean_without, facts.mean_with] == pytest.approx(groups.mean().tolist())


def test_days_before_a_habit_was_tracked_are_not_days_without_it():
    days = life(400)
    days.iloc[:300, days.columns.get_loc("Friends")] = 0
    facts = facts_of(days, "Friends")
    assert facts.days_with + facts.days_without <= 100


def test_an_honest_gap_needs_no_explanation():
    facts = facts_of(life(DAYS), "Friends")
    assert facts.gap == pytest.approx(0.5, abs=0.12)
    assert (facts.differs, facts.explanations) == (False, ())


def test_weekends_explain_a_weekend_habit():
    days = life(DAYS, {"Friends": [0.5]})
    weekend = days.index.day_of_week >= 5
    days = days.assign(Pancakes=by_chance(0.1 + 0.7 * weekend), reward=days["reward"] + 0.8 * weekend)
    facts = facts_of(days, "Pancakes")
    assert facts.explanations[0].cause == Cause.WEEKEND
    assert facts.explanations[0].part == pytest.approx(facts.gap, abs=0.1)


@pytest.mark.parametrize(("companion", "sign"), [("Friends", 1), ("Commute", -1)])
def test_a_companion_explains_its_rider(companion, sign):
    days = life(DAYS)
    days["Snack"] = by_chance(0.1 + 0.7 * days[companion])
    found = facts_of(days, "Snack").explanations[0]
    assert (found.cause, found.companion, np.sign(found.part)) == (Cause.COMPANION, companion, sign)
    assert found.with_it == pytest.approx(days.loc[days["Snack"] == 1, companion].mean())


def test_low_mornings_explain_why_a_good_walk_looks_bad():
    days = life(DAYS, {"Tidying": [0]})
    mood = np.random.default_rng(1).normal(0, 0.8, DAYS)
    walk = by_chance(np.where(mood < 0, 0.7, 0.1))
    facts = facts_of(days.assign(Walk=walk, state=mood, reward=days["reward"] + mood + 0.4 * walk), "Walk")
    assert facts.gap < 0
    assert facts.explanations[0].cause == Cause.STATE
    assert facts.explanations[0].with_it < facts.explanations[0].without_it


def test_a_good_season_explains_a_seasonal_habit():
    days = life(DAYS, {"Tidying": [0]})
    season = np.sin(np.arange(DAYS) / 50)
    days = days.assign(Sandals=by_chance(0.4 + 0.35 * season), reward=days["reward"] + 0.6 * season)
    assert facts_of(days, "Sandals").explanations[0].cause == Cause.PERIOD


def test_a_short_memory_explains_a_habit_that_has_changed():
    days = life(DAYS, {"Chess": [0]})
    days["reward"] += days["Chess"] * np.where(np.arange(DAYS) < 550, 0.8, -0.8)
    assert facts_of(days, "Chess", 0.02).explanations[0].cause == Cause.FORGETTING


def test_a_habit_done_every_day_has_nothing_to_compare():
    assert not facts_of(life(30).assign(Teeth=1), "Teeth").comparable

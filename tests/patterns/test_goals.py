import datetime as dt

import numpy as np
import pytest

from journal.errors import InvalidInputError
from journal.learning.patterns.evidence import Shortfall
from journal.learning.patterns.goals import attention
from journal.model.episode import Episode, Rating
from journal.model.goal import FELT, MAX_GOALS
from journal.services import episodes, goals, history, refits, settings
from journal.services.learning import learn
from journal.services.patterns import value_system
from tests.patterns.diaries import LAST_DAY, Life

DAY, AFTER = dt.date(2026, 3, 1), LAST_DAY + dt.timedelta(1)


def names(journal):
    return [goal.name for goal in goals.everything(journal)]


def test_weights_revalue_history_and_leave_episodes_alone(journal):
    goals.add(journal, "Health")
    goals.add(journal, "Work")
    both = episodes.save(journal, Episode(DAY, 2, goals=(Rating("Health", -2), Rating("Work", 1))))
    episodes.save(journal, Episode(DAY, None, goals=(Rating("Work", 1),)))
    assert history.load(journal).reward == pytest.approx([1 / 3, 1])
    goals.weigh(journal, 1, {"Health": 3, "Work": 0})
    assert history.load(journal).reward == pytest.approx([-1, np.nan], nan_ok=True)
    after = episodes.get(journal, both.id)
    assert (after, after.revision) == (both, both.revision)


@pytest.mark.parametrize(
    ("felt", "weights"), [(0, {"Health": 0}), (2, {"Health": 11}), (2, {"Health": np.nan}), (-1, {}), (2, {"Fame": 1})]
)
def test_bad_weights_change_nothing(journal, felt, weights):
    goals.add(journal, "Health")
    with pytest.raises(InvalidInputError):
        goals.weigh(journal, felt, weights)
    assert (settings.load(journal).felt_weight, goals.everything(journal)[0].weight) == (1, 1)


@pytest.mark.parametrize("name", [" ", " HEALTH ", FELT.lower(), "x" * 201])
def test_bad_names_are_refused(journal, name):
    goals.add(journal, "Health")
    with pytest.raises(InvalidInputError):
        goals.add(journal, name)
    assert names(journal) == ["Health"]


def test_removing_the_only_thing_with_weight_gives_it_back_to_how_it_felt(journal):
    goals.add(journal, "Health")
    goals.weigh(journal, 0, {"Health": 1})
    goals.retire(journal, "Health")
    assert settings.load(journal).felt_weight == 1


def test_there_is_a_limit_on_goals_in_use(journal):
    for number in range(MAX_GOALS):
        goals.add(journal, str(number))
    with pytest.raises(InvalidInputError, match="Archive one"):
        goals.add(journal, "More")


def test_ratings_follow_a_rename_and_survive_archiving_even_in_the_bin(journal):
    goals.add(journal, "Helth")
    goals.add(journal, "Unused")
    saved = episodes.save(journal, Episode(DAY, 0, goals=(Rating("Helth", 2),)))
    goals.change(journal, "helth", name="Health")
    episodes.move_to_bin(journal, saved.id)
    goals.retire(journal, "Health")
    goals.retire(journal, "Unused")
    assert names(journal) == []
    assert [goal.name for goal in history.load(journal).goals] == ["Health"]
    assert episodes.get(journal, saved.id).goals == (Rating("Health", 2),)


def test_a_trade_off_is_found_and_weights_decide_its_value(journal):
    life = Life(1, days=400)
    overtime, run = life.choose(0, 0.35), life.choose(1, 0.35)
    life.rate_goal("Work", life.another_mood() + overtime - 0.4, share=0.7)
    life.rate_goal("Health", life.another_mood() - overtime + run, share=0.7)
    life.rate_goal("Money", life.another_mood(), share=0.02)
    life.store(journal)
    found = value_system.read(journal, AFTER)
    assert [(s.habit, s.serves, s.costs) for s in found.services] == [
        ("habit 0", ["Work"], ["Health"]),
        ("habit 1", ["Health"], []),
    ]
    assert list(found.waiting) == ["Money"]
    for heavy, verdict in (("Work", "helps"), ("Health", "hurts")):
        goals.weigh(journal, 1, {"Work": 0.5, "Health": 0.5, heavy: 8})
        assert learn(journal).fit.values(0.9)[0].verdict == verdict


def test_goals_learn_from_finished_days_so_logging_today_refits_nothing(journal, monkeypatch):
    life = Life(1, days=120, habits=3)
    life.rate_goal("Health", life.another_mood() + 1.5 * life.choose(0, 0.4))
    life.store(journal)
    first = value_system.read(journal, AFTER)
    episodes.save(journal, Episode(AFTER, 2, goals=(Rating("Health", 2),)))
    with monkeypatch.context() as patch:
        patch.delattr(refits, "fit")
        assert value_system.read(journal, AFTER) == first
    assert value_system.read(journal, AFTER + dt.timedelta(1)) != first


def test_a_goal_that_weighs_much_and_gets_little_is_named():
    life = Life(2)
    good = np.ones(365)
    life.rate_goal("Work", good, share=0.7)
    life.rate_goal("Love", good, share=0.1, weight=2)
    life.rate_goal("Money", good, share=0.1, weight=0.1)
    life.rate_goal("Health", good, share=0.9, weight=2)
    life.rate_goal("Just named", np.where(np.arange(365) > 360, 1, np.nan))
    found = {goal.goal: goal for goal in attention(life.history())}
    assert [name for name, goal in found.items() if goal.neglected] == ["Love"]
    assert found["Love"].claimed == pytest.approx(2 / 6.1)


def test_a_few_rated_days_are_too_few():
    life = Life(3, days=10, missing=0)
    life.rate_goal("Work", life.mood)
    assert attention(life.history()) == Shortfall(10, 14)

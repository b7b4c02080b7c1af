import datetime as dt

import numpy as np
import pytest

from journal.learning.patterns.evidence import Shortfall
from journal.learning.patterns.people import FEWEST_EPISODES, together
from journal.model.episode import Action, Episode, Rating
from journal.services import episodes
from journal.services.patterns import people
from tests.patterns.diaries import Life, rounded


def test_what_is_good_for_both_is_told_from_what_suits_one():
    life = Life(1, days=300)
    cooking, football = life.choose(0, 0.3), life.choose(1, 0.3)
    mine, theirs = life.mood + 0.8 * cooking + 0.8 * football, life.another_mood() + 0.8 * cooking - 0.8 * football
    found = together(life.day, rounded(mine), rounded(theirs), dict(zip(life.names, life.done.T, strict=True)))
    assert {name: one.suits for name, one in found.habits.items() if one.suits} == {"habit 0": "both", "habit 1": "me"}
    assert found.habits["habit 1"].theirs.value == pytest.approx(rounded(theirs)[football].mean())


def test_a_habit_is_good_for_both_even_if_i_like_everything_equally():
    rng, cooking = np.random.default_rng(0), np.arange(60) % 2 == 0
    mine, theirs = rng.normal(1.2, 0.5, 60), rng.normal(np.where(cooking, 1.2, -1), 0.5)
    found = together(np.arange(60) + 1, rounded(mine), rounded(theirs), {"cooking": cooking, "football": ~cooking})
    assert {name: one.suits for name, one in found.habits.items()} == {"cooking": "both", "football": "me"}
    assert not found.overall.good_for_both


def test_people_come_in_alphabetical_order_and_only_episodes_rated_for_both_count(journal):
    for number in range(8):
        company = (Rating("Zoe", 2 if number < 6 else None), Rating("Émile", -1 if number < 2 else None))
        day = dt.date(2026, 1, 20 - number)
        episodes.save(journal, Episode(day, 1 if number < 6 else -2, actions=(Action("Tea"),), people=company))
    assert people.everyone(journal) == ["Émile", "Zoe"]
    assert people.together(journal, "Émile") == Shortfall(2, FEWEST_EPISODES)
    tea = people.together(journal, "Zoe").habits["Tea"]
    assert (tea.episodes, tea.mine.value, tea.theirs.value, tea.suits) == (6, pytest.approx(1), pytest.approx(2), None)

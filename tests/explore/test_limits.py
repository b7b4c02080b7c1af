from typing import get_args

import pytest

from journal.errors import InvalidInputError
from journal.model.explore import Area, Idea
from journal.model.habit import Habit
from journal.services import habits
from journal.services.explore import ideas, limits
from journal.services.explore.ideas import Wish

NEVER = [
    *(
        "Medication",
        "took my meds",
        "tookMeds",
        "Sertraline 50mg",
        "escitalopram",
        "Ibuprofen",
        "💊",
        "吃药",
        "Médicaments",
    ),
    *("Alcohol", "2 beers", "red WINE", "no alcohol", "drinks", "🍷 night", "Пиво", "vaping", "Smoked", "weed"),
    *("self-harm", "fasting", "Gambling", "migraine", "Therapy", "rain", "Work", "happy"),
]
FINE = [
    "Meditation",
    "Drink water",
    "Workout",
    "Breakfast club",
    "Barbecue",
    "Gardening",
    "Walk in the rain",
    "Pilates",
]


@pytest.mark.parametrize("name", NEVER)
def test_some_names_are_never_suggested_or_assigned(name):
    assert not limits.may_suggest(Habit(name))
    assert not limits.may_experiment(Habit(name))


@pytest.mark.parametrize("name", FINE)
def test_lookalikes_are_fine(name):
    assert limits.may_suggest(Habit(name))


@pytest.mark.parametrize(
    "fields",
    [
        {"group": "Meds"},
        {"unit": "mg"},
        {"former_names": ("Wine",)},
        {"kind": "circumstance"},
        {"kind": "outcome"},
        {"archived": True},
    ],
)
def test_more_than_the_name_is_looked_at(fields):
    assert not limits.may_suggest(Habit("Evening one", **fields))
    assert not limits.may_experiment(Habit("Evening one", **fields))


def test_some_are_only_tested_and_some_only_suggested():
    for habit in (Habit("Doomscrolling"), Habit("Coffee"), Habit("gym", fair_game=False)):
        assert (limits.may_suggest(habit), limits.may_experiment(habit)) == (False, True)
    assert (limits.may_suggest(Habit("Lunch")), limits.may_experiment(Habit("Lunch"))) == (True, False)


def test_the_catalogue_is_large_varied_and_safe():
    catalogue = ideas.catalogue()
    assert (
        len({idea.id for idea in catalogue}) == len({idea.name.lower() for idea in catalogue}) == len(catalogue) >= 120
    )
    assert all(sum(idea.area == area for idea in catalogue) >= 10 for area in get_args(Area))
    assert [idea.name for idea in catalogue if not (idea.detail and ideas.is_safe(idea))] == []
    assert [idea.name for idea in catalogue if not limits.may_suggest(Habit(idea.name, idea.area))] == []


def test_filters():
    walk = Idea("Walk", area="body", minutes=20, cost="cheap", effort="moderate", company="together")
    assert Wish(("body", "mind"), 20, together=True).allows(walk)
    for wish in (Wish(("mind",)), Wish(minutes=15), Wish(free=True), Wish(easy=True), Wish(alone=True)):
        assert not wish.allows(walk)
        assert sum(map(wish.allows, ideas.catalogue())) >= 10


@pytest.mark.parametrize(
    "fields",
    [
        {"name": " "},
        {"name": "Wine tasting"},
        {"detail": "Double my dose"},
        {"name": "origami"},
        {"name": "TEA"},
        {"minutes": 0},
        {"area": "x"},
    ],
)
def test_bad_ideas_are_refused(journal, fields):
    habits.add(journal, [Habit("Tea")])
    with pytest.raises(InvalidInputError):
        ideas.add(journal, Idea(**{"name": "Bell ringing", **fields}))
    assert ideas.own(journal) == []

import json

import numpy as np
import pytest

from benchmarks import exploration
from journal.model.episode import Selection
from journal.model.explore import Idea
from journal.model.habit import Habit
from journal.services import episodes, habits, settings
from journal.services.explore import choices, ideas, suggestions
from tests.episodes import TODAY, ago, episode, store
from tests.explore.diaries import NOW, ROUTINE, life

DROPPED = (lambda age: 0.4 * (age > 40), 1)


def kinds(journal, today=TODAY):
    """The habits that would be suggested, best first."""
    return {each.name: each.kind for each in suggestions.ranked(journal, today) if not each.idea}


def names(journal, today=TODAY):
    return [each.name for each in suggestions.ranked(journal, today)]


def test_three_kinds_each_with_its_reason(journal):
    store(journal, *life(200, ROUTINE | {"Sketching": DROPPED}), episode(9, None, "Swim"), episode(3, None, "Swim"))
    best = {each.kind: each for each in suggestions.leading(journal, TODAY)}
    assert next(iter(best)) == "dropped"
    assert (best["dropped"].name, best["uncertain"].name) == ("Sketching", "Swim")
    assert "+1.0 points" in best["dropped"].reason
    assert "weeks ago" in best["dropped"].reason
    assert "only twice" in best["uncertain"].reason
    assert best["new"].idea in ideas.catalogue()
    assert "never logged" in best["new"].reason


def test_what_is_good_and_being_done_or_known_to_do_nothing_is_not_suggested(journal):
    store(journal, *life(400, {"Walk": (0.5, 1), "Tea": (0.5, 0)}, noise=0.2), episode(1, None, "Walk", "Tea"))
    assert kinds(journal) == {}


def test_the_less_known_of_two_equal_habits_comes_first(journal):
    days = life(200, {"Tea": (0.3, 0), "Walk": (0.5, 1)})
    store(journal, *days, *(episode(age, None, "Swim") for age in (30, 20, 10)))
    assert next(iter(kinds(journal))) == "Swim"


def test_a_value_goes_stale(journal):
    store(journal, *life(700, {"Walk": (0.5, 1), "Chess": (lambda age: 0.5 * (age > 400), 0)}, noise=0.2))
    chess = next(each for each in suggestions.ranked(journal, TODAY) if each.name == "Chess")
    assert chess.kind == "uncertain"
    assert "out of date" in chess.reason


def test_a_habit_that_has_stopped_working_is_no_longer_offered_as_good(journal):
    settings.change(journal, learning_rate=0)
    turned = (lambda age: 0.5 * (age > 10), lambda age: 1 if age > 70 else -0.5)
    store(journal, *life(600, {"Club": turned, "Sketching": DROPPED}))
    assert kinds(journal) == {"Sketching": "dropped"}


@pytest.mark.parametrize(
    ("name", "effect", "fields"),
    [
        ("Chess", -1, {}),
        ("Beer", 1, {}),
        ("Chess", 1, {"kind": "circumstance"}),
        ("Chess", 1, {"archived": True}),
        ("Chess", 1, {"fair_game": False}),
    ],
)
def test_never_suggested(journal, name, effect, fields):
    habits.add(journal, [Habit(name, **fields)])
    store(journal, *life(150, {name: (DROPPED[0], effect), "Sketching": DROPPED}))
    assert kinds(journal) == {"Sketching": "dropped"}


def test_two_awful_tries_are_enough_to_stop_suggesting(journal):
    store(journal, *life(100, {"Walk": (0.5, 0.5), "Climbing": (lambda age: age in (20, 10), -2)}))
    assert "Climbing" not in kinds(journal)


def test_an_imported_habit_waits_for_consent(journal):
    habits.add(journal, [Habit("Sketching", fair_game=False), Habit("Wine", fair_game=False)])
    store(journal, *life(150, {"Sketching": DROPPED}))
    assert [habit.name for habit in suggestions.awaiting_consent(journal)] == ["Sketching"]
    habits.change(journal, "Sketching", fair_game=True)
    assert names(journal)[0] == "Sketching"


def test_putting_off_refusing_and_bringing_back_follow_a_rename(journal):
    store(journal, *life(150, {"Sketching": DROPPED}))
    habit, idea = suggestions.leading(journal, TODAY)
    choices.answer(journal, habit, "put off", TODAY)
    choices.answer(journal, idea, "refused", TODAY)
    habits.change(journal, "Sketching", name="Drawing")
    assert {"Drawing", idea.name}.isdisjoint(names(journal, ago(-13)))
    assert "Drawing" in names(journal, ago(-14))
    assert idea.name not in names(journal, ago(-3000))
    choices.answer(journal, idea, "withdrawn", TODAY)
    assert idea.name in names(journal)


def test_an_accepted_idea_becomes_one_episode_and_is_never_new_again(journal):
    idea = suggestions.ranked(journal, TODAY)[0]
    for _ in range(2):
        choices.answer(journal, idea, "accepted", ago(1))
    assert [each.suggestion.name for each in choices.waiting(journal, TODAY)] == [idea.name]
    assert idea.name not in names(journal)
    for _ in range(2):
        choices.did(journal, idea, NOW)
    (logged,) = episodes.find(journal, Selection())
    assert (logged.day, logged.reward, logged.actions[0].name) == (TODAY, None, idea.name)
    assert [(each.answer, each.episode) for each in choices.everything(journal)] == [
        ("accepted", None),
        ("done", logged.id),
    ]
    assert choices.waiting(journal, TODAY) == []
    habits.change(journal, idea.name, name="Mine now", former_names=())
    assert idea.name not in names(journal, ago(-1))
    assert kinds(journal, ago(-1)) == {"Mine now": "uncertain"}


def test_ticking_the_habit_or_waiting_a_month_ends_the_follow_up(journal):
    store(journal, *life(150, {"Sketching": DROPPED}))
    choices.answer(journal, suggestions.ranked(journal, TODAY)[0], "accepted", TODAY)
    assert choices.waiting(journal, ago(-29))
    assert not choices.waiting(journal, ago(-30))
    store(journal, episode(0, 1, "Sketching"))
    assert not choices.waiting(journal, TODAY)
    assert "Sketching" not in names(journal)


def test_my_own_ideas_come_first_and_the_rest_take_turns(journal):
    assert names(journal) == names(journal)
    assert len({names(journal, ago(age))[0] for age in range(7)}) > 3
    ideas.add(journal, mine := Idea("Bell ringing", minutes=120))
    choices.answer(journal, suggestions.ranked(journal, TODAY)[0], "put off", ago(20))
    assert names(journal)[0] == "Bell ringing"
    ideas.remove(journal, mine.id)
    assert (ideas.own(journal), choices.everything(journal)) == ([], [])


@pytest.mark.parametrize("seed", range(3))
def test_the_benchmark_runs_the_policy_that_the_app_does(journal, seed):
    rng = np.random.default_rng(seed)
    done = rng.random((150, exploration.HABITS)) < rng.uniform(0.03, 0.3, exploration.HABITS)
    reward = (done @ rng.normal(0, 0.3, exploration.HABITS) + rng.normal(0, 0.5, 150)).round().clip(-2, 2)
    today = TODAY.fromordinal(exploration.FIRST_DAY + 150)
    did = [[f"habit {habit:02}" for habit in np.flatnonzero(row)] for row in done]
    store(journal, *(episode(150 - row, reward[row], *did[row], today=today) for row in range(150)))
    assert next(iter(kinds(journal, today))) == f"habit {exploration.App(refit=1)(exploration.Past(reward, done)):02}"


def test_the_command(journal, run):
    empty = json.loads(run("explore", "--json").stdout)
    assert (empty["meter"], empty["target"], empty["ready"], empty["experiment"]) == (0, 0.25, False, None)
    assert [each["kind"] for each in empty["suggestions"]] == ["new"]
    today = settings.today(journal)
    store(journal, *life(150, {"Tea": (1, 0), "Sketching": DROPPED}, today), episode(0, 1, "Swim", today=today))
    report = json.loads(run("explore", "--json").stdout)
    assert (report["meter"], report["ready"], report["suggestions"][0]["name"]) == (1 / 28, True, "Sketching")
    assert "Exploring: 4% (1 of 28 recent days)" in run("explore").stdout

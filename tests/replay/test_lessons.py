from dataclasses import replace

import pytest

from journal.errors import ConflictError, InvalidInputError
from journal.model.episode import Action
from journal.model.replay import Lesson
from journal.services import habits
from journal.services.replay import following, lessons
from journal.services.replay.cues import cue_habits
from tests.episodes import TODAY, ago, episode, store

CUES = [
    ({"state": "low"}, episode(0, state=-1), episode(0, -2, state=0)),
    ({"habit": "wine"}, episode(0, 1, "Wine"), replace(episode(0), actions=(Action("Wine", 0),))),
    ({"person": "sam"}, episode(0, people=["Sam"]), episode(0, people=["Samira"])),
]


def record(journal, today=TODAY):
    (only,) = following.track_records(journal, today)
    return only


@pytest.mark.parametrize(("situation", "fitting", "near_miss"), CUES)
def test_a_lesson_comes_up_with_its_situation_saved_or_not(journal, situation, fitting, near_miss):
    store(journal, near_miss, episode(1, 1, "Wine", people=["Sam"], state=-2))
    lessons.add(journal, Lesson("pause", ago(5), **situation))
    assert following.due(journal, TODAY) == []
    assert len(following.due(journal, TODAY, unsaved=fitting)) == 1
    assert following.due(journal, TODAY, unsaved=replace(fitting, day=ago(3))) == []
    assert [chance.day for chance in record(journal).chances] == [ago(1)]
    store(journal, fitting)
    assert len(following.due(journal, TODAY)) == 1
    assert [chance.day for chance in record(journal).chances] == [ago(1), TODAY]


def test_a_weekday_lesson_needs_no_episode_and_goes_when_answered_or_retired(journal):
    lesson = Lesson("plan the week", TODAY, weekday=0)
    lessons.add(journal, lesson)
    assert [bool(following.due(journal, ago(-day))) for day in range(8)] == [True, *[False] * 6, True]
    lessons.check(journal, lesson, TODAY, followed=True)
    assert following.due(journal, TODAY) == []
    assert record(journal).times(True) == 1
    lessons.retire(journal, lesson, TODAY)
    assert following.due(journal, ago(-7)) == []


def test_the_record_says_how_often_and_how_those_days_went(journal):
    lesson = Lesson("walk", ago(10), state="low", shown_by="Walk")
    store(
        journal,
        episode(12, 2, "Walk", state=-1),  # before the lesson
        episode(9, state=-2),
        episode(9, 2, "Walk"),
        episode(8, 1, "Walk", state=-1),
        episode(7, 2, "Walk", state=1),  # not the situation
        episode(6, -1, state=-1),
        episode(5, 0, state=-1),
        episode(0, -2, state=-1),  # not over yet
    )
    lessons.add(journal, lesson)
    lessons.check(journal, lesson, ago(5), followed=False)
    lessons.check(journal, lesson, ago(5), followed=True)
    found = record(journal)
    assert [found.times(followed) for followed in (True, False, None)] == [3, 1, 1]
    assert (found.reward(True), found.reward(False)) == (1, -1)
    assert not found.wants_a_look(TODAY)
    assert found.wants_a_look(ago(-4))
    lessons.keep(journal, lesson, ago(-4))
    assert not record(journal, ago(-30)).wants_a_look(ago(-30))


def test_a_lesson_can_be_followed_by_going_without(journal):
    store(journal, episode(14, 0, "Wine"), episode(7, 1), episode(0, 1))
    lessons.add(journal, Lesson("have tea", ago(30), weekday=0, shown_by="Wine", by_skipping=True))
    assert [chance.followed for chance in record(journal).chances] == [False, True, None]


def test_new_words_keep_the_record_and_a_new_situation_starts_one(journal):
    store(journal, episode(7, 1))
    lesson = Lesson("walk", ago(30), weekday=0)
    lessons.add(journal, lesson)
    lessons.reword(journal, lesson, Lesson("walk early", TODAY, weekday=0), TODAY)
    assert (record(journal).lesson.action, len(record(journal).chances)) == ("walk early", 1)
    with pytest.raises(ConflictError):
        lessons.reword(journal, lesson, Lesson("from a stale tab", TODAY, weekday=0), TODAY)
    lessons.reword(journal, record(journal).lesson, Lesson("walk early", TODAY, state="low"), TODAY)
    assert record(journal).lesson.day == TODAY


def test_days_in_retirement_are_not_held_against_a_lesson(journal):
    store(journal, episode(21, 1, "Walk"), episode(7, 1))
    lesson = Lesson("walk", ago(30), weekday=0, shown_by="Walk")
    lessons.add(journal, lesson)
    lessons.retire(journal, lesson, ago(10))
    assert [chance.followed for chance in record(journal).chances] == [True]
    lessons.keep(journal, record(journal).lesson, TODAY)
    assert record(journal).times(False) == 0


def test_a_lesson_follows_its_habits_through_a_rename_and_a_merge(journal):
    store(journal, episode(1, 1, "Wine", "Stroll", "Walk"))
    lessons.add(journal, Lesson("walk home", ago(5), habit="Wine", shown_by="Stroll"))
    habits.change(journal, "Wine", name="A drink")
    habits.merge(journal, "Stroll", "Walk")
    found = record(journal)
    assert (found.lesson.habit, found.lesson.shown_by, found.times(True)) == ("A drink", "Walk", 1)
    assert cue_habits(journal) == {"A drink"}


@pytest.mark.parametrize(
    ("action", "situation"),
    [(" ", {"weekday": 0}), ("x" * 1001, {"weekday": 0}), ("go", {}), ("go", {"weekday": 7}), ("go", {"person": ""})],
    ids=range(5),
)
def test_half_a_lesson_is_refused(action, situation):
    with pytest.raises(InvalidInputError):
        Lesson(action, TODAY, **situation)

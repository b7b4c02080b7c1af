import datetime as dt

import pytest
from hypothesis import given
from hypothesis import strategies as some

from journal.learning.replay.periods import Period
from journal.model.replay import Lesson
from journal.services import episodes, refits
from journal.services.replay import lessons, reviews
from tests.episodes import TODAY, ago, episode, store
from tests.replay.diaries import calm

WEEK = Period.around("week", ago(14))  # from 14 to 8 days ago


def named(moments):
    return [moment.episode.id for moment in moments]


@given(some.sampled_from(["week", "month", "year"]), some.dates(dt.date(1900, 1, 1), dt.date(2199, 12, 31)))
def test_periods_tile_the_calendar(span, day):
    period = Period.around(span, day)
    assert period.first <= day <= period.last
    assert Period.around(span, period.last) == period
    assert period.previous.last == period.first - dt.timedelta(1)


def test_a_review_names_what_stood_out_and_never_what_is_muted(journal):
    best, hardest, flat, *_ = store(
        journal,
        episode(9, 2, "Pottery", "Migraine"),
        episode(12, -2),
        episode(10, -0.25, "Walk"),
        *calm(without=(9, 10, 12)),
    )
    lessons.add(journal, Lesson("book a class", ago(9), weekday=3))
    review = reviews.review(journal, WEEK, TODAY)
    assert review.days_logged == 7
    assert (named(review.best)[0], named(review.hardest)) == (best.id, [hardest.id])
    assert flat.id in named(review.surprises)
    assert review.new_things == [("Pottery", ago(9))]
    assert [record.lesson.action for record in review.lessons] == ["book a class"]

    for muted in (best, hardest):
        episodes.change(journal, muted.id, muted=True)
    for span in ("week", "month", "year"):
        review = reviews.review(journal, Period.around(span, ago(9)), TODAY)
        assert not {best.id, hardest.id} & set(named([*review.best, *review.hardest, *review.surprises]))
        assert review.new_things == []


def test_the_average_is_of_days_not_of_episodes(journal):
    store(journal, episode(9, 2), episode(9, 2), episode(10, -1), episode(11, note="Unrated."), episode(16, 1))
    review = reviews.review(journal, WEEK, TODAY)
    assert (review.days_logged, review.reward, review.reward_before) == (3, 0.5, 1)


def test_the_hardest_moment_waits_in_a_low_spell(journal):
    store(journal, episode(12, -2), episode(11, 1), episode(2, -2), episode(1, -2))
    review = reviews.review(journal, WEEK, TODAY)
    assert (review.hardest, review.surprises, review.held_back) == ([], [], True)


def test_a_week_of_words_alone_still_has_moments(journal):
    store(journal, *(episode(age, note="Words.") for age in range(8, 15)))
    assert len(reviews.review(journal, WEEK, TODAY).unrated) == 2


def test_habits_logged_only_after_years_of_ratings_are_not_new(journal):
    store(journal, *(episode(age, 1) for age in range(15, 200)), *calm(14))
    assert reviews.review(journal, WEEK, TODAY).new_things == []


def test_a_value_moves_in_the_month_that_taught_it(journal):
    june = [episode(age, 2 * (age % 3 == 0), *["Swim"] * (age % 3 == 0)) for age in range(1, 15)]
    store(journal, *calm(100, last=15), *june)
    move = {move.after.habit: move for move in reviews.values_moved(journal, Period.around("month", TODAY))}["Swim"]
    assert move.before.value == 0
    assert move.after.value > 0.5
    assert "Swim" not in [move.after.habit for move in reviews.values_moved(journal, Period.around("month", ago(30)))]
    assert reviews.values_moved(journal, Period.around("year", TODAY))[0].before.value == pytest.approx(0)


def test_logging_today_does_not_refit_the_past(journal, monkeypatch):
    store(journal, *calm())
    first = reviews.values_moved(journal, WEEK)
    store(journal, episode(0, 1, "Walk"))
    monkeypatch.delattr(refits, "fit")
    assert reviews.values_moved(journal, WEEK) == first


def test_the_periods_on_offer_are_those_with_something_in_them_up_to_today(journal):
    store(journal, *(episode(age, 1) for age in (-7, 0, 8, 14, 400)))
    weeks = [Period.around("week", ago(age)) for age in (0, 14, 400)]
    assert reviews.periods(journal, "week", TODAY) == weeks


def test_writing_outlives_the_episodes_of_its_period(journal):
    reviews.write(journal, WEEK, "Kept.")
    reviews.write(journal, WEEK, "Kept.")
    assert reviews.periods(journal, "week", TODAY) == [WEEK]
    assert [note.text for note in reviews.notes(journal, WEEK)] == ["Kept."]
    assert reviews.review(journal, WEEK, TODAY).days_logged == 0
    assert reviews.values_moved(journal, WEEK) == []

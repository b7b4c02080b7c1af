import datetime as dt

import pytest
from icalendar import Calendar

from journal.errors import InvalidInputError
from journal.model.episode import Action, Episode, Selection
from journal.model.habit import Habit
from journal.services import episodes, habits, reminder

MONDAY = dt.date(2024, 3, 4)


def log(journal, days_on, *actions):
    actions = tuple(Action(action) if isinstance(action, str) else action for action in actions)
    return episodes.save(journal, Episode(MONDAY + dt.timedelta(days_on), 0, actions=actions))


def done(journal):
    return [episode.actions for episode in episodes.find(journal, Selection())]


def test_case_and_spacing_do_not_make_a_new_habit(journal):
    log(journal, 0, "Früh  raus")
    log(journal, 1, " FRÜH raus ")
    assert done(journal) == [(Action("Früh raus"),)] * 2


def test_a_rename_keeps_history_and_never_merges(journal):
    log(journal, 0, Action("run", 5), "Swim")
    habits.change(journal, "run", name="Running", unit="km", group="Body")
    assert done(journal) == [(Action("Running", 5), Action("Swim"))]
    assert habits.everything(journal)[0] == Habit("Running", "Body", "km", former_names=("run",))
    with pytest.raises(InvalidInputError, match="merge"):
        habits.change(journal, "Running", name="swim")


def test_an_edit_that_was_open_during_a_rename_follows_it(journal):
    opened = log(journal, 0, Action("Jog", 5))
    habits.change(journal, "Jog", name="Run")
    assert episodes.save(journal, opened).actions == (Action("Run", 5),)
    assert [habit.name for habit in habits.everything(journal)] == ["Run"]


def test_a_merge_moves_history_and_adds_amounts(journal):
    log(journal, 0, Action("Jog", 2), Action("Run", 3))
    log(journal, 1, "Jog")
    habits.merge(journal, "Jog", "Run")
    assert done(journal) == [(Action("Run"),), (Action("Run", 5),)]
    assert habits.everything(journal) == [Habit("Run", former_names=("Jog",))]


def test_different_units_do_not_merge(journal):
    habits.add(journal, [Habit("Jog", unit="min"), Habit("Run", unit="km")])
    with pytest.raises(InvalidInputError, match="one counts min"):
        habits.merge(journal, "Jog", "Run")


def test_likely_habits_come_first_and_archived_ones_not_at_all(journal):
    for week in range(4):
        log(journal, 7 * week, "Monday choir", "Old")
        log(journal, 7 * week + 5, "A Saturday market")
    habits.change(journal, "Old", archived=True)
    for days_on, first in ((28, "Monday choir"), (33, "A Saturday market"), (700, "Monday choir")):
        names = [habit.name for habit in habits.by_likelihood(journal, MONDAY + dt.timedelta(days_on))[0]]
        assert (names[0], len(names)) == (first, 2)


@pytest.mark.parametrize(
    ("typed", "suggested"),
    [
        ("run", "Running"),
        ("meditate", "Meditation"),
        ("cafe", "Café"),
        ("3 coffees", None),
        ("Swim", None),
        ("running", None),
    ],
)
def test_lookalikes(typed, suggested):
    assert habits.lookalike(typed, ["Running", "Meditation", "Café", "2 coffees"]) == suggested


def test_consistency_gives_part_credit_and_forgives_unlogged_weeks(journal):
    habits.add(journal, [Habit("Walk", weekly_target=2)])
    log(journal, -7, "Other")  # before walking began
    for days_on in (0, 1, 2, 14, 14, 21):  # a full week, nothing logged, half a week, and the week in progress
        log(journal, days_on, "Walk")
    (aim,) = habits.consistency(journal, MONDAY + dt.timedelta(22))
    assert (aim.this_week, aim.score) == (1, pytest.approx((0.8**3 + 0.5 * 0.8) / (0.8**3 + 0.8)))


def test_a_logged_week_without_any_habit_counts(journal):
    habits.add(journal, [Habit("Walk", weekly_target=1)])
    log(journal, 0, "Walk")
    log(journal, 7)
    assert habits.consistency(journal, MONDAY + dt.timedelta(14))[0].score == pytest.approx(0.8**2 / (0.8**2 + 0.8))


def test_the_reminder_repeats_daily_at_a_local_hour_with_an_alarm():
    (event,) = Calendar.from_ical(reminder.calendar_file(MONDAY, dt.time(21, 30), "http://localhost:8501/")).events
    assert (event.start, event["rrule"]["freq"]) == (dt.datetime(2024, 3, 4, 21, 30), ["DAILY"])
    assert [part.name for part in event.subcomponents] == ["VALARM"]


@pytest.mark.parametrize(("a_day", "in_view"), [(2, 12), (10, 16), (40, 24)])
def test_more_habits_are_in_view_for_those_who_tick_more(journal, a_day, in_view):
    habits.add(journal, [Habit(f"Habit {number}") for number in range(50)])
    log(journal, 0, *(f"Habit {number}" for number in range(a_day)))
    assert [len(part) for part in habits.by_likelihood(journal, MONDAY)] == [in_view, 50 - in_view]


def test_what_is_usual_outlasts_a_long_break(journal):
    habits.add(journal, [Habit("Archery")])
    for days_on in range(10):
        log(journal, days_on, "Walk")
    log(journal, 700)
    assert habits.by_likelihood(journal, MONDAY + dt.timedelta(700))[0][0].name == "Walk"

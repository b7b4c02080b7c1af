import numpy as np
import pytest

from journal.learning.explore import target
from journal.learning.explore.meter import Why
from journal.model.habit import Habit
from journal.services import habits, settings
from journal.services.explore import choices, meter
from journal.services.explore.choices import Suggestion
from tests.episodes import TODAY, ago, episode, store
from tests.explore.diaries import ROUTINE, life


def marked(journal):
    """The reasons of each day that counted, by its age."""
    exploring = meter.read(journal, TODAY)
    return {len(exploring.days) - 1 - row: exploring.reasons(row) for row in np.flatnonzero(exploring.marks.explored)}


def import_days(run, tmp_path, ages, *names):
    rows = "".join(f"{ago(age)},x,x,20:00,good,{' | '.join(names)},,\n" for age in ages)
    file = tmp_path / "daylio.csv"
    file.write_text("full_date,date,weekday,time,mood,activities,note_title,note\n" + rows)
    run("import", file)


def test_a_rut_reads_zero(journal):
    store(journal, *life(120, ROUTINE))
    assert meter.read(journal, TODAY).share == 0
    assert meter.read(journal, TODAY).shortfall == 1


def test_new_neglected_and_uncertain_days_count_against_logged_days(journal):
    days = [episode(age, 0, "Tea") for age in range(120, -1, -1) if age not in (20, 21, 22)]
    swims = [episode(age, None, "Swim") for age in (12, 10, 8, 6, 4, 2)]
    store(journal, *days, *swims, episode(110, None, "Chess"), episode(15, None, "Chess"))
    again = [("Swim", Why.UNCERTAIN)]
    assert marked(journal) == {
        15: [("Chess", Why.NEGLECTED)],
        12: [("Swim", Why.NEW)],
        10: again,
        8: again,
        6: again,
        4: again,
    }
    assert meter.read(journal, TODAY).share == 6 / 25


@pytest.mark.parametrize("days", [1, 10, 30, 40])
def test_the_first_weeks_are_no_adventure(journal, days):
    store(journal, *(episode(days - row, 0, "Tea", f"Thing {min(row // 2, 12)}") for row in range(days)))
    assert not marked(journal)
    assert meter.read(journal, TODAY).share == (0 if days == 40 else None)


def test_starting_to_tick_habits_after_a_year_of_ratings_is_no_adventure(journal):
    store(journal, *(episode(age, 1) for age in range(400, 20, -1)), *life(20, ROUTINE))
    assert not marked(journal)


def test_coming_back_after_a_break_is_no_adventure(journal):
    store(journal, *(episode(age, 0, "Tea") for age in range(300, 200, -1)), *life(20, {"Walk": (0.7, 0)}))
    assert not marked(journal)


def test_the_names_of_an_import_are_no_adventure(journal, run, tmp_path):
    store(journal, *life(120, ROUTINE))
    import_days(run, tmp_path, range(20, 0, -1), "gym", "cinema")
    assert habits.everything(journal)[0].name == "cinema"
    assert meter.read(journal, TODAY).share == 0


def test_moving_over_from_another_app_is_no_adventure(journal, run, tmp_path):
    import_days(run, tmp_path, range(150, 14, -1), "gym", "cinema")
    store(journal, *life(14, ROUTINE))
    assert meter.read(journal, TODAY).share == 0


def test_a_whole_new_list_of_habits_is_no_adventure(journal):
    store(journal, *life(120, ROUTINE), *(episode(age, None, *"ABCDE") for age in range(9)))
    assert not marked(journal)


def test_renaming_and_merging_are_no_adventure(journal):
    store(journal, *life(120, ROUTINE), episode(3, None, "Books"))
    assert marked(journal) == {3: [("Books", Why.NEW)]}
    habits.merge(journal, "Books", "Reading")
    habits.change(journal, "Tea", name="Green tea")
    assert not marked(journal)


def test_only_choices_count(journal):
    habits.add(journal, [Habit("Fire drill", kind="circumstance"), Habit("Giddy", kind="outcome")])
    store(
        journal,
        *life(120, ROUTINE),
        *(episode(age, None, name) for age, name in enumerate(["Fire drill", "Giddy", "Gin"])),
    )
    assert not marked(journal)


def test_taking_up_an_uncertain_habit_counts_once(journal):
    store(journal, *life(120, {"Tea": (1, 0), "Reading": (lambda age: 0.4 * (age > 9), 0)}))
    choices.answer(journal, Suggestion("Reading", "uncertain"), "accepted", ago(5))
    store(journal, episode(4, None, "Reading"), episode(2, None, "Reading"))
    assert marked(journal) == {4: [("Reading", Why.UNCERTAIN)]}


def test_episodes_after_today_are_left_out(journal):
    store(journal, *life(120, ROUTINE), episode(-1, 1, "Swim"))
    assert not marked(journal)
    assert meter.read(journal, ago(500)).share is None


def test_the_target_eases_but_never_reaches_zero(journal):
    aims = target.aims(np.ones(40_000, bool), None)
    assert aims[0] == pytest.approx(0.25, abs=0.001)
    assert (np.diff(aims) <= 0).all()
    assert aims[-1] == pytest.approx(0.1)
    for chosen, expected in ((0.4, 0.4), (0, 0.05)):
        settings.change(journal, exploration_target=chosen)
        assert meter.read(journal, TODAY).target == expected


@pytest.mark.parametrize(
    ("change", "rises"),
    [
        ({}, False),
        ({"Walk": (0.5, lambda age: 0.8 if age > 20 else -0.8)}, True),
        ({"Tea": (1, lambda age: 0 if age > 14 else -1.2)}, True),
    ],
    ids=["steady", "a habit turns", "everything is worse"],
)
def test_the_target_rises_when_life_has_changed(journal, change, rises):
    store(journal, *life(300, ROUTINE | {"Walk": (0.5, 0.8)} | change))
    settings.change(journal, exploration_target=0.2)
    assert meter.read(journal, TODAY).target - 0.2 > 0.05 if rises else meter.read(journal, TODAY).target == 0.2


def test_a_rise_fades_and_chance_seldom_causes_one():
    surprise = np.random.default_rng(0).normal(size=20_000)
    assert (target.life_change(surprise) > 0.2).mean() < 0.05
    change = target.life_change(np.concatenate([surprise[:100], np.full(10, 2.0), np.full(60, np.nan)]))
    assert change[109] == 1 > change[130] > change[-1] == 0

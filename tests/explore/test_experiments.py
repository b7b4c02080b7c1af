import json

import numpy as np
import pytest

from journal.errors import InvalidInputError
from journal.learning.explore import design
from journal.model.explore import Idea
from journal.model.journal import Journal
from journal.services import habits, values
from journal.services.explore import choices, experiments, ideas, meter, planning, suggestions
from tests.episodes import TODAY, ago, episode, store
from tests.explore.diaries import NOW, ROUTINE, life

BEFORE = life(100, ROUTINE | {"Swim": (0.04, 0)})


def start(journal, name="Swim", today=TODAY):
    return planning.start(journal, name, planning.plans(journal, design.SAME_DAY)[1], today)


def followed(experiment, effect):
    rng = np.random.default_rng(0)
    return [
        episode(-row, effect * (letter == "D") + rng.normal(0, 0.25), "Tea", *["Swim"] * (letter == "D"))
        for row, letter in enumerate(experiment.schedule)
    ]


@pytest.fixture
def experiment(journal):
    store(journal, *BEFORE)
    return start(journal)


def test_one_runs_at_a_time_and_its_habit_is_not_suggested(journal, experiment):
    assert experiments.current(journal, TODAY) == experiment
    assert experiments.current(journal, ago(-42)) is None
    assert "Swim" not in [each.name for each in suggestions.ranked(journal, TODAY)]
    with pytest.raises(InvalidInputError, match="running already"):
        start(journal, "Reading")


def test_it_starts_tomorrow_if_today_is_already_written(journal):
    store(journal, *BEFORE, episode(0, 1))
    assert start(journal).day == ago(-1)


@pytest.mark.parametrize("name", ["Lithium", "Quarrel", "Nothing of the sort"])
def test_some_habits_get_no_experiment(journal, name):
    store(journal, *life(100, {"Lithium": (0.5, 0), "Quarrel": (0.3, -1)}))
    with pytest.raises(InvalidInputError, match="does not run"):
        start(journal, name)


def test_a_delayed_effect_is_offered_blocks(journal):
    days = life(200, {"Early night": (0.3, 0), "Tea": (0.5, 0)})
    rested = [episode(200 - row, 2) for row in range(1, 200) if "Early night" in str(days[row - 1].actions)]
    store(journal, *days, *rested)
    timings = {value.habit: planning.likely_timing(journal, value) for value in planning.candidates(journal)}
    assert timings == {"Early night": design.NEXT_DAY, "Tea": design.SAME_DAY}


def test_its_days_inform_the_value_exactly_once(journal, experiment, tmp_path):
    before = {row.habit: row for row in values.table(journal)}["Swim"]
    days, twin = followed(experiment, 1), Journal(tmp_path / "twin")
    store(journal, *days)
    store(twin, *BEFORE, *days)
    assert experiments.result(journal, experiment, ago(-42)).finding == "helps"
    assert values.table(journal) == values.table(twin)
    assert before.verdict != "helps" == {row.habit: row for row in values.table(journal)}["Swim"].verdict
    assert meter.read(journal, ago(-41)).share == 0.5


def test_a_habit_found_to_hurt_stays_unsuggested(journal, experiment):
    store(journal, *followed(experiment, -1))
    experiments.stop(journal, start(journal, "Reading", ago(-50)).id, ago(-50))
    assert experiments.result(journal, experiment, ago(-60)).finding == "hurts"
    assert "Swim" not in [each.name for each in suggestions.ranked(journal, ago(-60))]


def test_stopping_keeps_the_days_before_and_a_rename_changes_nothing(journal, experiment):
    store(journal, *followed(experiment, 1))
    for day in (ago(-7), ago(-9)):
        experiments.stop(journal, experiment.id, day)
    habits.change(journal, "Swim", name="Lido")
    (stopped,) = experiments.everything(journal)
    result = experiments.result(journal, stopped, ago(-99))
    assert (stopped.habit, stopped.end, stopped.assigned(ago(-7))) == ("Lido", ago(-7), None)
    assert (result.pairs, result.adherence, result.complete, result.finding) == (3, 1, False, "can't tell")


def test_choices_ideas_and_schedules_survive_an_export(journal, experiment, run, tmp_path, monkeypatch):
    ideas.add(journal, Idea("Bell ringing", "At the old church."))
    mine, refused = [each for each in suggestions.ranked(journal, TODAY) if each.idea][:2]
    choices.answer(journal, mine, "accepted", TODAY)
    choices.did(journal, mine, NOW)
    choices.answer(journal, refused, "refused", TODAY)
    run("export", "--format", "json", "-o", tmp_path / "all.json")
    assert json.loads((tmp_path / "all.json").read_text())["experiments"][0]["schedule"] == experiment.schedule
    monkeypatch.setenv("JOURNAL_HOME", str(tmp_path / "twin"))
    run("import", tmp_path / "all.json")
    for everything in (ideas.own, choices.everything, experiments.everything):
        assert everything(Journal(tmp_path / "twin")) == everything(journal) != []

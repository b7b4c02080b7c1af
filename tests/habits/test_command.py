import json

import pytest

from journal import habit_values
from journal.model.habit import Habit
from journal.services import habits, settings
from tests.habits.diaries import EFFECTS, life, store


def listed(run, *options):
    rows = json.loads(run("values", "--json", *options).stdout, parse_constant=pytest.fail)
    return {row["habit"]: row for row in rows}


def test_an_empty_journal_has_an_empty_list(run):
    assert run("values", "--json").stdout.strip() == "[]"
    assert "no habits yet" in run("values").stdout


def test_every_habit_has_an_entry(run, journal):
    days = life(200)
    store(journal, days.assign(Teeth=1, Happy=days["reward"] > 0))
    habits.add(journal, [Habit("Never done")])
    habits.change(journal, "Happy", kind="outcome")
    habits.change(journal, "Commute", archived=True)
    rows = listed(run)
    assert set(rows) == {*EFFECTS, "Teeth", "Happy", "Never done"}
    for row in rows.values():
        assert list(row) == ["habit", "value", "low", "high", "verdict"]
        assert row["low"] <= row["value"] <= row["high"]
    verdicts = [rows[name]["verdict"] for name in ("Friends", "Commute", "Teeth", "Never done", "Happy")]
    assert verdicts == ["helps", "hurts", "unmeasurable", "unmeasurable", "outcome"]
    assert [line.rsplit("  ", 1)[1] for line in run("values").stdout.splitlines()[1:]] == list(rows)


def test_the_command_agrees_with_the_notebook_function(run, journal):
    days = life(150)
    store(journal, days)
    rows = listed(run, "--discount", 0.5, "--learning-rate", 0.01)
    for habit, expected in habit_values(days.clip(-2, 2), discount=0.5, learning_rate=0.01).iterrows():
        assert rows[habit]["value"] == pytest.approx(expected["value"])


def test_options_stand_in_for_saved_settings_without_changing_them(run, journal):
    store(journal, life(200))
    automatic = listed(run, "--discount", 0.8)
    settings.change(journal, discount=0.8, learning_rate=0.05)
    assert listed(run) == listed(run, "--discount", 0.8, "--learning-rate", 0.05) != automatic
    assert listed(run, "--learning-rate", "auto") == automatic
    assert listed(run, "--discount", 0, "--learning-rate", 0)["Drinks"]["verdict"] == "helps"
    assert (settings.load(journal).discount, settings.load(journal).learning_rate) == (0.8, 0.05)


@pytest.mark.parametrize(
    ("option", "given", "code"),
    [("--discount", bad, 1) for bad in ("-0.1", "1.2", "nan")]
    + [("--learning-rate", bad, 1) for bad in ("-1", "0.9", "inf")]
    + [("--discount", "lots", 2), ("--learning-rate", "fast", 2)],
)
def test_bad_options_are_refused(run, option, given, code):
    result = run("values", "--json", option, given, code=code)
    assert result.stdout == ""
    assert given in result.stderr

"""Later exports of the same journal, and undoing imports."""

import datetime as dt
import io
import json
from dataclasses import replace

import pytest

from journal.importers.questions import Answers
from journal.model.episode import Action, Episode
from journal.model.replay import Reflection
from journal.model.transfer import Origin
from journal.services import episodes, habits
from journal.services.importing import preview, storing
from journal.store import records
from journal.store.database import writing
from tests.transfer.files import backup, daylio, fixture, loop_members, zipped

ONE = ("2025-01-01", "20:00", "good", "run | read", "First")
TWO = ("2025-01-02", "20:00", "bad", "read", "Second")
THREE = ("2025-01-03", "20:00", "meh", "", "Third")
ONE_EDITED = ("2025-01-01", "20:00", "rad", "run | swim", "First, reworded")


def did(episode):
    return {action.name for action in episode.actions}


@pytest.mark.parametrize(
    "content",
    [
        *map(fixture, ("daylio.csv", "sheet.csv", "pixels.json", "day-one.json", "jrnl.txt")),
        backup(),
        zipped(loop_members()),
    ],
    ids=range(7),
)
def test_the_same_file_again_changes_nothing_and_undo_leaves_nothing(bring, run, exported, content):
    empty = exported()
    bring(content, "--dry-run")
    assert exported() == empty
    bring(content)
    once = exported()
    assert json.loads(once)["episodes"]
    assert "Nothing new" in bring(content).stdout
    assert exported() == once
    run("import", "--undo")
    assert exported() == empty


def test_a_later_export_adds_and_updates_and_an_older_one_takes_nothing_back(bring, stored):
    bring(daylio(ONE, TWO))
    assert "1 new, 1 updated, 1 already here" in bring(daylio(ONE_EDITED, TWO, THREE)).stdout
    bring(daylio(ONE, TWO))
    assert [episode.note for episode in stored()] == ["First, reworded", "Second", "Third"]
    assert (stored()[0].reward, did(stored()[0])) == (2, {"run", "swim"})


def test_what_i_changed_here_stays_field_by_field(bring, stored, journal):
    bring(daylio(ONE, TWO))
    episodes.change(journal, stored()[0].id, note="Mine", state=1, actions=(Action("read"), Action("yoga")))
    bring(daylio(ONE_EDITED, TWO))
    first = stored()[0]
    assert (first.note, first.state, first.reward, did(first)) == ("Mine", 1, 2, {"yoga", "swim"})


def test_entries_in_one_minute_are_all_kept_and_told_apart(bring, stored, journal):
    twin = (*ONE[:4], "Twin")
    bring(daylio(ONE, ONE, twin))
    episodes.change(journal, stored()[2].id, starred=True)
    bring(daylio((*ONE[:2], "awful", "", "Twin"), (*ONE[:4], "New"), ONE, ONE, ONE))
    assert sorted((one.note, one.reward, one.starred) for one in stored()) == [
        *[("First", 1, False)] * 3,
        ("New", 1, False),
        ("Twin", -2, True),
    ]


def test_an_entry_whose_time_was_corrected_is_not_doubled(bring, stored):
    bring(daylio(ONE, TWO))
    bring(daylio(ONE, (TWO[0], "07:30", *TWO[2:])))
    assert [episode.time for episode in stored()] == [dt.time(20), dt.time(7, 30)]


def test_a_rename_or_merge_survives(bring, stored, journal):
    bring(daylio(ONE))
    habits.change(journal, "run", name="Running")
    habits.merge(journal, "read", "Running")
    bring(daylio(ONE, TWO))
    assert [did(episode) for episode in stored()] == [{"Running"}, {"Running"}]
    assert [habit.name for habit in habits.everything(journal)] == ["Running"]


def test_a_deleted_episode_stays_deleted_and_leaves_no_text(bring, stored, journal, exported):
    bring(daylio(ONE, TWO))
    bring(daylio(ONE_EDITED, TWO))
    episodes.move_to_bin(journal, stored()[0].id)
    bring(daylio(ONE_EDITED, TWO))
    assert len(stored()) == 1
    episodes.empty_bin(journal)
    assert "1 deleted here" in bring(daylio(ONE_EDITED, TWO)).stdout
    assert len(stored(binned=None)) == 1
    assert b"First" not in journal.path.read_bytes()
    assert json.loads(exported())["origins"][0]["marks"] == []


def test_a_copy_with_columns_dropped_erases_nothing(bring, stored):
    bring(daylio(ONE))
    bring("full_date,time,mood\n2025-01-01,20:00,rad")
    assert [(one.reward, one.note, did(one)) for one in stored()] == [(2, "First", {"run", "read"})]


def test_another_journal_for_the_same_days_is_kept_apart(bring, stored):
    def sheet(word, days):
        return "Date,Mood (1-5),Note\n" + "".join(f"2025-01-0{day},3,{word} {day}\n" for day in range(1, days + 1))

    bring(sheet("Home", 5))
    bring(sheet("Work", 4))
    assert "1 new, 4 already here" in bring(sheet("Work", 5)).stdout
    assert len({episode.note for episode in stored()}) == 10
    bring(sheet("Travel", 1), "--separate")
    bring(sheet("Travel", 1), "--separate")
    assert len(stored()) == len({episode.note for episode in stored()}) == 11


def test_a_restored_journal_still_knows_what_it_imported(bring, run, exported, monkeypatch, tmp_path):
    bring(daylio(ONE, (*TWO[:2], "so-so", *TWO[3:])), "--mood", "so-so=0.5")
    everything = exported()
    assert list(json.loads(everything)["origins"][0]) == records.field_names(Origin)
    monkeypatch.setenv("JOURNAL_HOME", str(tmp_path / "new"))
    bring(everything)
    assert "0 new, 2 already here" in bring(daylio(ONE, (*TWO[:2], "so-so", *TWO[3:]))).stdout


def test_a_failure_half_way_leaves_nothing(journal, exported):
    empty = exported()

    def fail(share, doing):
        if doing == "Saving episodes":
            raise KeyboardInterrupt

    found = preview.read(journal, io.BytesIO(backup()), Answers())
    with pytest.raises(KeyboardInterrupt):
        storing.carry_out(journal, found, Answers(), "backup", fail)
    assert exported() == empty
    assert b"JFIF" not in journal.path.read_bytes()


def test_undo_puts_updated_episodes_back_and_goes_in_order(bring, run, exported):
    bring(daylio(ONE, TWO))
    before = exported()
    bring(daylio(ONE_EDITED, TWO, THREE))
    assert "Undo that one first" in run("import", "--undo", 2, code=1).stderr
    assert "1 episode removed, 1 put back" in run("import", "--undo").stdout
    assert exported() == before
    assert "2 episodes removed" in run("import", "--undo").stdout
    assert "Nothing has been imported" in run("import", "--list").stdout
    assert "no such import" in run("import", "--undo", code=1).stderr


def test_undo_keeps_what_i_have_worked_on(bring, run, stored, journal):
    episodes.save(journal, Episode(dt.date(2025, 2, 1), 1, "Written here"))
    bring(daylio(ONE, TWO, THREE))
    first, second, *_ = stored()
    episodes.save(journal, replace(first, note="Mine"))
    with writing(journal) as db:
        records.put(db, Reflection(second.id, second.day, "On reflection"))
    assert "1 episode removed, 2 kept" in run("import", "--undo").stdout
    assert [episode.note for episode in stored()] == ["Mine", "Second", "Written here"]
    bring(daylio(ONE, TWO, THREE))
    assert len(stored()) == 4


def test_feelings_are_offered_and_marked_only_on_request(bring, run, journal):
    text = daylio((*ONE[:3], "Tired | work | run", ""))
    assert "--outcome Tired --circumstance work" in bring(text).stdout
    assert {habit.kind for habit in habits.everything(journal)} == {"choice"}
    bring(text, "--outcome", "tired", "--circumstance", "work")
    assert [habit.kind for habit in habits.everything(journal)] == ["choice", "outcome", "circumstance"]
    assert 'no habit called "tierd"' in bring(text, "--outcome", "tierd").stderr
    run("import", "--undo")
    assert [habit.kind for habit in habits.everything(journal)] == ["choice"] * 3


def test_long_stretches_without_activities_are_pointed_out(bring):
    rows = [(f"2025-01-{day:02}", "20:00", "good", "" if 5 < day < 26 else "run", "") for day in range(1, 31)]
    assert "from 2025-01-06 to 2025-01-25 (20 days)" in bring(daylio(*rows), "--dry-run").stdout

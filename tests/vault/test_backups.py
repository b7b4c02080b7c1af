import datetime as dt
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from journal.errors import InvalidInputError
from journal.model.backup import AUTOMATIC, BEFORE_RESTORE, Backup, outdated
from journal.services import background, backups, checkup, episodes, erasing, restore
from journal.store import migrations, upgrades
from tests.vault.diaries import encrypt, garble, holding, notes, photo, write
from tests.waiting import until

NOW = dt.datetime(2026, 6, 17, 20, tzinfo=dt.UTC)


def made(days_ago, reason=AUTOMATIC):
    return Backup.planned(Path("backups"), NOW - dt.timedelta(days_ago), reason)


def problems(journal):
    return [finding.text for finding in checkup.examine(journal) if not finding.good]


def test_years_of_daily_backups_thin_to_days_weeks_months_and_years():
    kept = []
    for days_ago in range(1200, -1, -1):
        kept.append(made(days_ago))
        for one in outdated(kept, kept[-1].made):
            kept.remove(one)
    assert [f"{one.made:%y-%m-%d}" for one in kept] == [
        *("23-12-31", "24-12-31"),
        *("25-07-31", "25-08-31", "25-09-30", "25-10-31", "25-11-30", "25-12-31"),
        *("26-01-31", "26-02-28", "26-03-31", "26-04-30"),
        *("26-05-24", "26-05-31", "26-06-07"),
        *(f"26-06-{day}" for day in range(11, 18)),
    ]


def test_neither_an_absence_nor_a_wrong_clock_costs_backups():
    assert outdated([made(days) for days in (0, *range(900, 906))], NOW) == []
    assert outdated([made(days) for days in (*range(-30, 0), 0.1, 0.2, 0.3)], NOW) == []


def test_what_a_restore_took_away_outlasts_many_more_restores():
    old = made(91, BEFORE_RESTORE)
    assert outdated([old, *(made(days, BEFORE_RESTORE) for days in range(20))], NOW) == [old]


def test_adding_by_command_backs_up_at_most_hourly(journal, run, monkeypatch):
    run("add", "one")
    run("add", "two")
    assert [restore.contents(journal, one).count for one in backups.listed(journal)] == [1]
    monkeypatch.setattr(backups, "INTERVAL", dt.timedelta(0))
    run("add", "three")
    backups.make_if_due(journal)  # nothing has changed since
    assert [restore.contents(journal, one).count for one in backups.listed(journal)] == [3, 1]


def test_leaving_backs_up_without_waiting_for_the_hour(journal):
    for note in ("one", "two"):
        write(journal, note)
        backups.make_if_due(journal, leaving=True)
    assert [restore.contents(journal, one).count for one in backups.listed(journal)] == [2, 1]


def test_a_large_encrypted_journal_is_backed_up_by_another_program(journal, monkeypatch):
    write(journal, "one")
    journal = encrypt(journal)
    monkeypatch.setattr(background, "QUICK_BYTES", 0)
    monkeypatch.setattr(backups, "make_if_due", None)
    background.back_up_if_due(journal)
    until(lambda: backups.listed(journal))
    assert restore.contents(journal, backups.listed(journal)[0]).count == 1


def test_an_empty_journal_and_the_demo_get_no_safety_backup(journal):
    assert backups.safety_backup(journal, "before import") is None
    write(journal, "one")
    assert backups.safety_backup(replace(journal, demo=True), "before import") is None
    assert backups.safety_backup(journal, "before import").why == "before import"


def test_a_migration_is_backed_up_first(journal, monkeypatch):
    write(journal, "one")
    monkeypatch.setattr(upgrades, "SCHEMA_VERSION", 2)
    monkeypatch.setattr(migrations, "migrate", lambda db: db.execute("PRAGMA user_version = 2"))
    write(journal, "two")
    (backup,) = backups.listed(journal)
    assert backup.why == "before upgrade"
    restore.restore(journal, backup)
    assert notes(journal) == ["one"]


def test_photos_are_kept_once_however_many_backups_show_them(journal):
    write(journal, "album", *(photo(f"picture {number}", 400_000) for number in range(10)))
    for _ in range(5):
        backups.make(journal)
    assert sum(path.stat().st_size for path in journal.backup_folder.iterdir()) < 1.5 * journal.path.stat().st_size


def test_a_photo_goes_with_the_last_backup_that_shows_it(journal, second):
    episode = write(journal, "one", photo("holiday"))
    first, also = backups.make(journal), backups.make(journal)
    episodes.change(journal, episode.id, photos=())
    backups.make(journal)
    backups.delete(journal, [first])
    assert holding("holiday", journal.backup_folder) == holding("holiday", second) == ["photos.db"]
    backups.delete(journal, [also])
    assert holding("holiday", journal.backup_folder) == holding("holiday", second) == []


@pytest.mark.parametrize("start", [0, 20_000])
def test_damaged_photos_in_the_backups_are_found_and_mended(journal, start):
    write(journal, "one", photo("holiday"))
    backups.make(journal)
    garble(journal.backup_folder / "photos.db", start, start + 100)
    assert "Photos missing or damaged" in problems(journal)[0]
    backups.make(journal)
    assert problems(journal) == []


def test_a_missing_second_folder_is_reported_and_not_made_again(journal, second, run):
    shutil.rmtree(second)
    assert "did not reach the second folder" in run("add", "one").stderr
    assert len(backups.listed(journal)) == 1
    assert not second.exists()
    run("backup", code=1)
    second.mkdir()
    run("backup")
    assert (backups.problem(journal), len(list(second.glob("*.db")))) == ("", 1)


def test_two_journals_can_share_a_second_folder(journal, second, tmp_path):
    other = replace(journal, home=tmp_path / "other")
    backups.set_second_folder(other, str(second.parent))
    backups.set_second_folder(journal, str(second.parent))
    assert backups.second_folder(journal) == second != backups.second_folder(other)


@pytest.mark.parametrize("typed", ["", "no/such/folder", "\0", "{home}", "{home}/journal.db"])
def test_a_bad_second_folder_is_refused(journal, typed):
    write(journal, "one")
    with pytest.raises(InvalidInputError):
        backups.set_second_folder(journal, typed.format(home=journal.home))


def test_emptying_the_bin_leaves_no_trace_and_names_the_backups_that_hold_it(journal):
    kept = [write(journal, f"ordinary {number} " * number) for number in range(60)]
    backups.make(journal)
    doomed = write(journal, "unspeakable " * 900, photo("unspeakable"))
    held = backups.make(journal)
    episodes.move_to_bin(journal, doomed.id)
    remains = erasing.scrub(journal, episodes.empty_bin(journal))
    assert remains == erasing.Remains((held,))
    assert holding("unspeakable", journal.home) == [held.path.name, "photos.db"]
    backups.delete(journal, remains.backups)
    assert holding("unspeakable", journal.home) == []
    assert len(notes(journal)) == len(kept)


def test_erasing_takes_every_copy_and_nothing_else(journal, second, tmp_path):
    write(journal, "one", photo("holiday"))
    backups.make(journal)
    backups.set_second_folder(journal, None)
    (second / "not ours.txt").touch()
    erasing.erase_everything(encrypt(journal))
    left = {path.name for path in tmp_path.rglob("*") if path.is_file()}
    assert left == {"not ours.txt", "journal.lock", "backups.lock"}
    assert notes(journal) == []

import re
import shutil
from contextlib import closing
from types import SimpleNamespace

import pytest

from journal.config import APP_ROOT
from journal.errors import InvalidInputError, LockedError
from journal.services import access, backups, drafts, episodes, erasing, lock, passphrase, restore
from journal.store import files
from journal.store.columns import driver
from tests.vault.diaries import SECRET, encrypt, holding, notes, photo, write

KNOWN = {"JOURNAL_PASSPHRASE": SECRET}


def recovery_key(result):
    return re.search(r"Recovery key: (\S+)", result.stdout)[1]


def test_setting_it_leaves_nothing_readable_anywhere(journal, second, run, tmp_path):
    episode = write(journal, "unspeakable", photo("unspeakable"), did="unspeakable")
    drafts.write(journal, "box", "new", 1, "unspeakable draft")
    backups.make(journal)
    assert len(holding("unspeakable", tmp_path)) == 5
    assert "your journal is lost" in run("passphrase", "set", env=KNOWN).stdout
    assert holding("unspeakable", tmp_path) == holding("SQLite format", tmp_path) == holding(SECRET, tmp_path) == []
    journal = passphrase.unlock(journal.home, SECRET)
    assert episodes.photo(journal, episode.photos[0]) == photo("unspeakable")
    assert drafts.look(journal, "new", "another")[0] == {"box": "unspeakable draft"}


def test_commands_need_it_and_never_wait_for_it(journal, run):
    run("passphrase", "set", env=KNOWN)
    assert "JOURNAL_PASSPHRASE" in run("add", "one", input=f"{SECRET}\n", code=1).stderr
    assert "not this journal's" in run("add", "one", env={"JOURNAL_PASSPHRASE": "wrong"}, code=1).stderr
    assert "JOURNAL_NEW_PASSPHRASE" in run("passphrase", "change", env=KNOWN, code=1).stderr
    run("passphrase", "set", env=KNOWN, code=1)
    run("add", "two", env=KNOWN)
    assert notes(passphrase.unlock(journal.home, SECRET)) == ["two"]


def test_commands_ask_on_a_terminal(journal, run, monkeypatch):
    monkeypatch.setattr("journal.cli.opening.has_terminal", lambda: True)
    run("passphrase", "set", input=f"{SECRET}\n{SECRET}\n")
    assert SECRET not in run("add", "one", input=f"{SECRET}\n").output
    assert notes(passphrase.unlock(journal.home, SECRET)) == ["one"]


def test_the_recovery_key_outlasts_a_change_however_it_is_typed(journal, run):
    key = recovery_key(run("passphrase", "set", env=KNOWN))
    run("passphrase", "change", env={"JOURNAL_PASSPHRASE": key, "JOURNAL_NEW_PASSPHRASE": "caf\u00e9 au lait"})
    with pytest.raises(LockedError):
        passphrase.unlock(journal.home, SECRET)
    sloppy = key.replace("O", "0").replace("-", " ").lower()
    assert passphrase.unlock(journal.home, sloppy) == passphrase.unlock(journal.home, "cafe\u0301 au lait")
    renewed = recovery_key(run("passphrase", "new-recovery-key", env={"JOURNAL_PASSPHRASE": key}))
    run("check", env={"JOURNAL_PASSPHRASE": renewed})
    run("check", env={"JOURNAL_PASSPHRASE": key}, code=1)


def test_older_backups_restore_after_every_change_even_those_that_were_away(journal, second, tmp_path):
    write(journal, "one", photo("holiday"))
    journal = encrypt(journal)
    backup = backups.make(journal)
    away = shutil.copytree(second, tmp_path / "away")
    for change in (lambda old: passphrase.plan(old, "another one"), passphrase.plan_removal):
        planned = change(journal)
        passphrase.carry_out(planned)
        journal = planned.after
        for source in (backup, *restore.found_at(str(away))):
            write(journal, "two")
            restore.restore(journal, source)
            assert notes(journal) == ["one"]
    assert access.real_journal() == journal


def test_a_second_folder_that_was_away_is_named_and_encrypted_when_it_is_back(journal, second, tmp_path):
    write(journal, "unspeakable")
    backups.make(journal)
    second.rename(tmp_path / "unplugged")
    planned = passphrase.plan(journal, SECRET)
    assert str(second) in passphrase.carry_out(planned)[0]
    (tmp_path / "unplugged").rename(second)
    backups.make(planned.after)
    assert holding("unspeakable", tmp_path) == []


@pytest.mark.parametrize("survived", range(7))
def test_a_change_cut_short_at_any_file_is_undone_or_finished(journal, monkeypatch, survived):
    write(journal, "unspeakable", photo("unspeakable"))
    backups.make(journal)
    publish, steps = files.publish, iter(range(survived))

    def publish_until_the_crash(*arguments):
        if next(steps, None) is None:
            raise KeyboardInterrupt
        publish(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(files, "publish", publish_until_the_crash)
        try:
            encrypt(journal)
        except KeyboardInterrupt:
            assert survived < 6
    assert access.has_passphrase() == bool(survived)
    assert notes(passphrase.unlock(journal.home, SECRET) if survived else journal) == ["unspeakable"]
    assert bool(holding("unspeakable", journal.home)) != bool(survived)


def test_a_removal_killed_before_it_counted_leaves_no_plain_copy_and_no_key(journal):
    encrypt(journal)
    for name in ("journal.db.partial", "keys.json.partial"):
        (journal.home / name).write_text("unspeakable")
    passphrase.unlock(journal.home, SECRET)
    assert holding("unspeakable", journal.home) == []


def test_a_program_that_opened_the_journal_before_a_change_is_told_so(journal):
    write(journal, "one")
    encrypted = encrypt(journal)
    for use in (notes, backups.make, encrypt, erasing.erase_everything):
        with pytest.raises(LockedError):
            use(journal)
    assert notes(encrypted) == ["one"]


@pytest.mark.parametrize("weak", ["", "short", " " * 12, "x" * 1001])
def test_a_useless_passphrase_is_refused(journal, weak):
    with pytest.raises(InvalidInputError):
        passphrase.plan(journal, weak)


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=1000.0)
    monkeypatch.setattr(lock, "time", SimpleNamespace(time=lambda: clock.now, monotonic=lambda: clock.now))
    return clock


def test_wrong_guesses_are_slowed_without_shutting_this_machine_out(journal, clock):
    journal = encrypt(journal)
    for wait in (0, 0, 2, 4, 8):
        with pytest.raises(LockedError, match="not this journal's"):
            lock.guess("wrong", remote=True)
        if wait:
            with pytest.raises(LockedError, match=f"Wait {wait} seconds"):
                lock.guess(SECRET, remote=True)
        clock.now += wait
    clock.now -= 1
    assert lock.guess(SECRET) == journal


def test_each_browser_times_out_and_the_last_takes_the_key_with_it(journal, clock):
    journal = encrypt(journal)
    for browser in ("laptop", "phone"):
        lock.admit(browser, journal)
    clock.now += 600
    lock.note_use("phone")
    clock.now += 600
    lock.note_use("laptop")  # too late
    lock.lock_idle()
    assert [lock.seconds_left(browser) for browser in ("laptop", "phone", "stranger")] == [0, 300, 0]
    assert access.real_journal() == journal
    clock.now += 300
    lock.lock_idle()
    with pytest.raises(LockedError):
        access.real_journal()


def test_a_change_by_command_locks_the_app(journal):
    journal = encrypt(journal)
    lock.admit("laptop", journal)
    encrypt(journal, "another one")
    assert lock.seconds_left("laptop") == 0


def test_the_documented_way_in_without_the_app_works(journal, monkeypatch):
    write(journal, "one")
    encrypt(journal)
    recipe = re.search(r"```python\n(.*?)```", (APP_ROOT / "docs/privacy.md").read_text("utf-8"), re.DOTALL)[1]
    monkeypatch.chdir(journal.home)
    monkeypatch.setattr("getpass.getpass", lambda: SECRET)
    printed = []
    exec(recipe, {"print": printed.append})
    with closing(driver.connect("journal.db")) as db:
        db.execute(*printed)
        assert db.execute("SELECT note FROM episodes").fetchall() == [("one",)]

"""A journal that cannot be used is never overwritten or shown as empty, and a disk that refuses loses nothing."""

import os
import stat
import subprocess
import sys
from contextlib import closing

import pytest

from journal.errors import StorageError, UnusableJournalError
from journal.services import access, backups, passphrase
from journal.store import connection, database
from journal.store.connection import connect
from tests.vault.diaries import SECRET, encrypt, garble, holding, notes, write

posix_only = pytest.mark.skipif(os.name != "posix", reason="It needs POSIX permissions and limits.")


def from_the_future(journal):
    with closing(connect(journal.path, journal.key)) as db:
        db.execute("PRAGMA user_version = 99")


MISHAPS = {
    "header": (lambda journal: garble(journal.path, 0, 100), "is damaged"),
    "one page": (lambda journal: garble(journal.path, 4096, 8192), "is damaged"),
    "every page": (lambda journal: garble(journal.path), "is damaged"),
    "cut short": (lambda journal: os.truncate(journal.path, 50_000), "is damaged"),
    "emptied": (lambda journal: journal.path.write_bytes(b""), "is empty"),
    "deleted": (lambda journal: journal.path.unlink(), "is missing"),
    "newer": (from_the_future, "newer version"),
}


def content(path):
    return path.read_bytes() if path.exists() else None


@pytest.mark.parametrize("encrypted", [False, True])
@pytest.mark.parametrize("mishap", MISHAPS)
def test_it_is_left_alone_and_the_last_good_backup_is_offered(journal, run, monkeypatch, mishap, encrypted):
    write(journal, "one")
    if encrypted:
        journal = encrypt(journal)
        monkeypatch.setenv("JOURNAL_PASSPHRASE", SECRET)
    backups.make(journal)
    spoil, told = MISHAPS[mishap]
    spoil(journal)
    database._checked.clear()  # as in a new program
    spoilt = content(journal.path)
    for command in (["add", "two"], ["backup"], ["check"]):
        said = run(*command, code=1).stderr
        assert told in said
        assert "The last good backup" in said
    assert content(journal.path) == spoilt
    assert len(backups.listed(journal)) == 1
    run("restore", "latest", "--yes")
    assert notes(journal) == ["one"]
    if encrypted:
        run("passphrase", "remove")
    assert [path.read_bytes() for path in journal.aside_folder.glob("*.db")] == ([] if spoilt is None else [spoilt])


def test_damage_in_a_large_journal_stops_saves_once_a_backup_has_found_it(journal, monkeypatch):
    monkeypatch.setattr(database, "CHECKED_BYTES", 0)
    write(journal, "long " * 20_000)
    garble(journal.path, -20_000, -10_000)
    access.require_usable(journal)
    backups.make_if_due(journal)
    assert (backups.listed(journal), "is damaged" in backups.problem(journal)) == ([], True)
    for use in (access.require_usable, lambda journal: write(journal, "two")):
        with pytest.raises(UnusableJournalError):
            use(journal)


def test_a_garbled_note_is_damage_too_and_is_not_quoted(journal, run):
    write(journal, "Unspeakable words")
    backups.make(journal)
    journal.path.write_bytes(journal.path.read_bytes().replace(b"Unspeakable words", b"Unspeakable \xff\xfe\xfdds"))
    for command in (["check"], ["backup"], ["search", "words"]):
        said = run(*command, code=1).stderr
        assert ("is damaged" in said, "Unspeakable" in said) == (True, False)
    run("restore", "latest", "--yes")
    assert notes(journal) == ["Unspeakable words"]


def test_a_garbled_schema_does_not_stand_in_the_way_of_a_restore(journal, run):
    write(journal, "one")
    backups.make(journal)
    journal.path.write_bytes(journal.path.read_bytes().replace(b"CREATE TABLE goals", b"CREATE \xff\xffBLE goals"))
    assert "is damaged" in run("search", "one", code=1).stderr
    run("restore", "latest", "--yes")
    assert notes(journal) == ["one"]


def test_starting_afresh_keeps_the_damaged_file_and_a_passphrase_covers_it(journal, run):
    write(journal, "unspeakable")
    assert "no need" in run("restore", "--start-afresh", code=1).stderr
    garble(journal.path, 0, 100)
    run("restore", "--start-afresh")
    assert notes(journal) == []
    assert holding("unspeakable", journal.aside_folder)
    encrypt(journal)
    assert holding("unspeakable", journal.home) == []


def test_nothing_in_the_folder_set_aside_stops_backups(journal):
    write(journal, "one")
    (journal.aside_folder / "my attempts at a rescue").mkdir(parents=True)
    (journal.aside_folder / "old.db").write_text("damaged")
    journal = encrypt(journal)
    garble(journal.aside_folder / "old.db.encrypted", 0)
    assert [backups.make(journal)] == backups.listed(journal)


def test_a_damaged_journal_is_not_encrypted(journal, run):
    write(journal, "one")
    garble(journal.path, 4096, 8192)
    spoilt = journal.path.read_bytes()
    run("passphrase", "set", env={"JOURNAL_PASSPHRASE": SECRET}, code=1)
    assert journal.path.read_bytes() == spoilt
    assert not (journal.home / "keys.json").exists()


def test_another_programs_database_is_left_alone(journal):
    journal.home.mkdir()
    with closing(connect(journal.path, options="mode=rwc")) as db:
        db.execute("CREATE TABLE entries (text)")
    with pytest.raises(UnusableJournalError, match="not a Hindsight journal"):
        write(journal, "one")


def test_the_copy_of_a_lost_keyring_serves(journal):
    write(journal, "one")
    encrypt(journal)
    (journal.home / "keys.json").write_text("{")
    assert notes(passphrase.unlock(journal.home, SECRET)) == ["one"]


def test_a_busy_journal_says_so(journal, monkeypatch):
    write(journal, "one")
    monkeypatch.setattr(connection, "BUSY_SECONDS", 0.01)
    with database.writing(journal), pytest.raises(StorageError, match="busy"):
        write(journal, "two")
    assert notes(journal) == ["one"]


@posix_only
def test_a_disk_that_takes_nothing_says_so_and_can_still_be_read(journal):
    write(journal, "one")
    limited = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)); import journal.__main__"
    added, found = (
        subprocess.run([sys.executable, "-B", "-c", limited, *arguments], capture_output=True, text=True)
        for arguments in (["add", "two"], ["search", "one"])
    )
    assert (added.returncode, "is full" in added.stderr, "Traceback" in added.stderr) == (1, True, False)
    assert "one" in found.stdout
    assert notes(journal) == ["one"]


@posix_only
def test_a_read_only_folder_says_so_and_can_still_be_read(journal):
    if os.geteuid() == 0:
        pytest.skip("Permissions do not bind root.")
    write(journal, "one")
    journal.home.chmod(0o500)
    with pytest.raises(StorageError, match="read-only"):
        write(journal, "two")
    assert notes(journal) == ["one"]
    journal.home.chmod(0o700)


@posix_only
def test_a_folder_that_existed_becomes_the_owners_alone(journal, second):
    write(journal, "one")
    journal.home.chmod(0o755)
    backup = backups.make(journal)
    modes = [stat.S_IMODE(path.stat().st_mode) for path in (journal.home, second, journal.path, backup.path)]
    assert modes == [0o700, 0o700, 0o600, 0o600]


@posix_only
def test_a_folder_that_everyone_shares_is_refused_and_left_open(journal):
    journal.home.mkdir()
    journal.home.chmod(0o1777)
    with pytest.raises(StorageError, match="shared"):
        write(journal, "one")
    assert stat.S_IMODE(journal.home.stat().st_mode) == 0o1777

import datetime as dt
import shutil
from contextlib import closing

import pytest

from journal.errors import StorageError, UnusableJournalError
from journal.services import access, backups, drafts, episodes, erasing, passphrase, restore, settings
from journal.store.connection import connect
from journal.store.database import reading
from tests.vault.diaries import SECRET, encrypt, garble, holding, notes, photo, write


def everything(journal):
    with reading(journal) as db:
        tables = [name for (name,) in db.execute("SELECT name FROM sqlite_schema WHERE type = 'table'")]
        rows = {table: sorted(db.execute(f'SELECT * FROM "{table}"'), key=repr) for table in tables}
        return rows, sorted(db.execute("SELECT name, sql FROM sqlite_schema"), key=repr)


def test_a_restore_gives_back_every_row_and_can_be_undone(journal, run):
    first = write(journal, "one", photo("holiday"))
    backup, before = backups.make(journal), everything(journal)
    episodes.move_to_bin(journal, first.id)
    episodes.empty_bin(journal)
    write(journal, "two", photo("party"), did="Swim")
    after = everything(journal)
    run("restore", backup.path, "--yes")
    assert everything(journal) == before
    run("restore", "--undo", "--yes")
    assert everything(journal) == after


def test_the_preview_says_what_would_change_and_changes_nothing(journal, run):
    edited, binned = write(journal, "edited"), write(journal, "binned", day=dt.date(2024, 4, 1))
    write(journal, "untouched")
    backup = backups.make(journal)
    assert restore.preview(journal, backup).sentences()[1:] == ["Nothing would change."]
    episodes.change(journal, edited.id, note="since then")
    episodes.move_to_bin(journal, binned.id)
    for day in (2, 9):
        write(journal, "new", day=dt.date(2024, 6, day), did="Swim")
    settings.change(journal, discount=0.5)
    before = everything(journal)
    assert [line.strip() for line in run("restore", 1, "--dry-run").stdout.splitlines()[1:]] == [
        "This backup holds 3 episodes (1 Apr 2024 to 1 May 2024).",
        "2 episodes (2 Jun 2024 to 9 Jun 2024) would go.",
        "1 episode (1 Apr 2024) would come back.",
        "1 episode (1 May 2024) would change.",
        "Habits: 2 now, 1 afterwards.",
        "Settings: some would change.",
    ]
    assert "Add --yes" in run("restore", 1, code=1).stderr
    assert everything(journal) == before


def test_drafts_stay_through_a_restore_and_out_of_backups(journal):
    write(journal, "one")
    drafts.write(journal, "box", "new", 1, "half a thought")
    restore.restore(journal, backups.make(journal))
    assert drafts.look(journal, "new", "another")[0] == {"box": "half a thought"}
    assert holding("half a thought", journal.backup_folder) == []


def test_a_backup_without_its_photos_says_so_and_restores_the_words(journal, tmp_path):
    episode = write(journal, "one", photo("holiday"))
    alone = shutil.copy(backups.make(journal).path, tmp_path / "copy of my diary")
    erasing.erase_everything(journal)
    (backup,) = restore.found_at(str(alone))
    assert restore.preview(journal, backup).missing_photos == 1
    restore.restore(journal, backup)
    assert (notes(journal), episodes.get(journal, episode.id).photos) == (["one"], ())


def test_a_new_computer_restores_from_the_second_folder_and_stays_encrypted(journal, second, run, monkeypatch):
    episode = write(journal, "unspeakable", photo("holiday"))
    backups.make(encrypt(journal))
    shutil.rmtree(journal.home)
    run("add", "written on the new one")
    assert "JOURNAL_PASSPHRASE" in run("restore", second.parent, "--yes", code=1).stderr
    monkeypatch.setenv("JOURNAL_PASSPHRASE", SECRET)
    assert "take on that backup's passphrase" in run("restore", second.parent, "--yes").stdout
    journal = passphrase.unlock(journal.home, SECRET)
    assert (notes(journal), episodes.photo(journal, episode.photos[0])) == (["unspeakable"], photo("holiday"))
    assert holding("unspeakable", journal.home) == holding("written on", journal.home) == []
    run("restore", "--undo", "--yes")
    assert notes(journal) == ["written on the new one"]


def test_backups_under_another_passphrase_restore_under_this_one(journal, second, run):
    write(journal, "one")
    backups.make(encrypt(journal))
    shutil.rmtree(journal.home)
    journal = encrypt(access.real_journal(), "a new beginning")
    secrets = {"JOURNAL_PASSPHRASE": "a new beginning", "JOURNAL_BACKUP_PASSPHRASE": SECRET}
    run("restore", second, "--yes", env=secrets)
    assert notes(passphrase.unlock(journal.home, "a new beginning")) == ["one"]


@pytest.mark.parametrize("spoil", [garble, lambda path: path.write_text("hello"), lambda path: path.write_text("")])
def test_a_damaged_backup_is_refused(journal, spoil):
    write(journal, "one")
    good, bad = backups.make(journal), backups.make(journal)
    spoil(bad.path)
    with pytest.raises(UnusableJournalError):
        restore.restore(journal, bad)
    assert (notes(journal), restore.last_good(journal)) == (["one"], good)


def test_the_file_is_not_replaced_under_another_program(journal):
    write(journal, "one")
    backup = backups.make(journal)
    write(journal, "two")
    with closing(connect(journal.path)) as viewer:
        viewer.execute("SELECT * FROM episodes").fetchall()
        with pytest.raises(StorageError, match="Another program"):
            restore.restore(journal, backup)
    assert notes(journal) == ["one", "two"]

import pytest

from journal.services import backups, lock


@pytest.fixture(autouse=True)
def fresh_lock(monkeypatch):
    monkeypatch.setattr(lock, "_guesses", {remote: lock._Guesses() for remote in (True, False)})
    yield
    lock.lock_now()


@pytest.fixture
def second(journal, tmp_path):
    """The journal's second folder."""
    (tmp_path / "stick").mkdir()
    backups.set_second_folder(journal, str(tmp_path / "stick"))
    return backups.second_folder(journal)

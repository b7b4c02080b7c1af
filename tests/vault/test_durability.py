import os
import sys
import types

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="The victims are forked.")


@pytest.fixture(autouse=True)
def no_main_script(monkeypatch):
    """AppTest leaves its last script as __main__, which each new process would run first."""
    monkeypatch.setitem(sys.modules, "__main__", types.ModuleType("__main__"))


def test_kills_lose_nothing_that_was_confirmed(tmp_path, monkeypatch):
    from benchmarks import durability

    monkeypatch.setenv("JOURNAL_PASSPHRASE", "")  # so that what the benchmark sets is undone
    outcomes, faults = durability.kills(tmp_path, 12)
    assert (outcomes.total(), faults) == (12, [])


def test_the_inspection_notices_a_lost_save(journal, monkeypatch):
    from benchmarks import durability

    monkeypatch.setenv("JOURNAL_PASSPHRASE", "")
    _, faults = durability.inspect(journal.home, [durability.State(frozenset({"confirmed"}))])
    assert faults == ["it has 0 episodes, not 1"]


def test_four_programs_save_at_once(tmp_path):
    from benchmarks import durability

    assert durability.crowd(tmp_path, 4, 120) == []

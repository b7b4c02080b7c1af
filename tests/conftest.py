import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from journal.cli import main
from journal.config import use_one_core
from journal.model.journal import Journal

use_one_core()
settings.register_profile(
    "seeded", derandomize=True, max_examples=40, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def journal(tmp_path, monkeypatch):
    """An empty journal. JOURNAL_HOME points at it, so no test can touch a real one."""
    monkeypatch.setenv("JOURNAL_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("JOURNAL_PASSPHRASE", raising=False)
    return Journal(tmp_path / "home")


@pytest.fixture
def run():
    """Run the `journal` command, and check its exit code."""

    def run(*arguments, code=0, **options):
        result = CliRunner().invoke(main, [str(part) for part in arguments], catch_exceptions=False, **options)
        assert result.exit_code == code, result.output
        return result

    return run

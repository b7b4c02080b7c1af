import datetime as dt
import stat
import subprocess
import sys

import pytest

from journal.model.episode import Action, Selection
from journal.services import episodes, settings


def test_add_stores_what_was_given_in_a_private_folder(journal, run):
    run(
        "add",
        "A note",
        "--reward",
        "-1.5",
        "--did",
        "Run",
        "--amount",
        "Tea",
        "2",
        "--state",
        "1",
        "--date",
        "2024-02-29",
    )
    (episode,) = episodes.find(journal, Selection())
    assert (episode.day, episode.time, episode.note) == (dt.date(2024, 2, 29), None, "A note")
    assert (episode.reward, episode.state, episode.actions) == (-1.5, 1, (Action("Run"), Action("Tea", 2)))
    assert stat.S_IMODE(journal.home.stat().st_mode) == 0o700


def test_add_defaults_to_today_and_no_reward(journal, run):
    run("add", "--did", "Run")
    (episode,) = episodes.find(journal, Selection())
    assert (episode.day, episode.reward) == (settings.today(journal), None)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "nothing to save"),
        (["--reward", "3"], "off the scale"),
        (["--reward", "nan"], "off the scale"),
        (["--state", "-9"], "off the scale"),
        (["--did", " "], "cannot be empty"),
        (["--amount", "Tea", "inf"], "must be a number"),
        (["x", "--date", "2199-01-01"], "not happened yet"),
        (["x", "--date", "0024-01-01"], "outside the years"),
        (["bad \udcff byte"], "broken character"),
    ],
)
def test_bad_input_is_explained_and_stores_nothing(journal, run, arguments, message):
    assert message in run("add", *arguments, code=1).stderr
    assert episodes.span(journal) is None


def test_add_loads_no_heavy_library(run):
    run("add", "the first one builds the schema")
    script = "import sys; from journal.cli import main; main(['add', 'x'], standalone_mode=False); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "journal.store.episodes" in loaded
    assert not {"numpy", "pandas", "streamlit", "pydantic"} & set(loaded)

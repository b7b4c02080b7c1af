import io
import json

import pytest

from journal.importers import recognise
from journal.importers.questions import Answers
from journal.model.episode import Selection
from journal.services import episodes


def as_bytes(content):
    if isinstance(content, dict | list):
        content = json.dumps(content)
    return content.encode() if isinstance(content, str) else content


@pytest.fixture
def read():
    """Parse some content, with no journal."""
    return lambda content, **answers: recognise.read(io.BytesIO(as_bytes(content)), Answers(**answers))


@pytest.fixture
def parsed(read):
    """The day, time, reward, habits and note of each entry in content that must raise no question or problem."""

    def parsed(content, **answers):
        found = read(content, **answers)
        assert (found.questions, found.problems) == ([], [])
        return [
            (
                str(one.day),
                one.time and f"{one.time:%H:%M}",
                one.reward,
                {a.name: a.amount for a in one.actions},
                one.note,
            )
            for one in (entry.episode for entry in found.entries)
        ]

    return parsed


@pytest.fixture
def bring(run, tmp_path):
    """Run `journal import` on some content."""

    def bring(content, *flags, **options):
        path = tmp_path / "history"
        path.write_bytes(as_bytes(content))
        return run("import", path, *flags, **options)

    return bring


@pytest.fixture
def stored(journal):
    """The journal's episodes, oldest first."""
    return lambda **selection: episodes.find(journal, Selection(**selection))[::-1]


@pytest.fixture
def exported(run):
    return lambda name="json", *flags: run("export", "--format", name, *flags).stdout_bytes

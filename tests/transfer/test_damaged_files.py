"""Whatever a file holds, the outcome is a clear error or a clean import."""

import copy
import datetime as dt
import io
import json
import tempfile
import zipfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from journal.errors import InvalidInputError
from journal.importers import limits
from journal.importers.questions import Answers
from journal.model.episode import Selection
from journal.model.journal import Journal
from journal.services import episodes
from journal.services.importing import preview, storing
from tests.transfer import files
from tests.transfer.files import fixture, zipped
from tests.transfer.test_round_trip import export, restore

SHEET = files.workbook(Log=[["Date", "Mood (1-5)", "Run", "Note"], [dt.date(2025, 1, 2), 4, "x", "Fine"]])
SPLINTERS = [*(bytes([mark]) for mark in b'",;\n\0\xff-|:[{'), b"9" * 30, b"1e999", b"nan", "²٣".encode()]
ODD_NUMBERS = [-1, 0, 10**30, 1e308, float("nan")]
ODD_VALUES = [None, True, *ODD_NUMBERS, "", " ", "x" * 300, "\0", "0001-01-01T00:00:00Z", [], [[]], {}]


def members_of(content):
    archive = zipfile.ZipFile(io.BytesIO(content))
    return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    journal = Journal(tmp_path_factory.mktemp("own"))
    for content in (files.backup(), fixture("listed.csv")):
        restore(journal, content)
    return {name: export(journal, name) for name in ("json", "csv", "archive")}


def imports_cleanly_or_is_refused(content):
    answers = Answers(skip_unreadable=True, day_first=True)
    with tempfile.TemporaryDirectory() as folder:
        journal = Journal(Path(folder))
        try:
            found = preview.read(journal, io.BytesIO(content), answers)
            expected = preview.preview(journal, found, answers).tally.added
            storing.carry_out(journal, found, answers, "damaged")
        except InvalidInputError:
            expected = 0
        assert episodes.count(journal, Selection(binned=None)) == expected
        json.loads(export(journal, "json"), parse_constant=pytest.fail)


def damage(draw, content):
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.randoms()).randrange(len(content) + 1)
        end = start + draw(st.sampled_from([0, 0, 1, 1, 4, 30, len(content)]))
        content = content[:start] + draw(st.sampled_from(SPLINTERS) | st.binary(max_size=3)) + content[end:]
    return content


@pytest.mark.parametrize("name", [*sorted(path.name for path in files.FIXTURES.iterdir()), "json", "csv"])
@settings(max_examples=15)
@given(data=st.data())
def test_damaged_text(name, own, data):
    imports_cleanly_or_is_refused(damage(data.draw, own.get(name) or fixture(name)))


@pytest.mark.parametrize("name", ["backup", "loop", "xlsx", "day one", "archive"])
@settings(max_examples=15)
@given(data=st.data())
def test_damaged_zips_and_damaged_files_in_them(name, own, data):
    day_one = zipped({"Journal.json": fixture("day-one.json"), "photos/0f0f.png": files.picture()})
    content = {
        "backup": files.backup(),
        "loop": zipped(files.loop_members()),
        "xlsx": SHEET,
        "day one": day_one,
        **own,
    }[name]
    members = members_of(content)
    if victim := data.draw(st.none() | st.sampled_from(list(members))):
        imports_cleanly_or_is_refused(zipped(members | {victim: damage(data.draw, members[victim])}))
    else:
        imports_cleanly_or_is_refused(damage(data.draw, content))


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


@pytest.mark.parametrize("name", ["pixels.json", "day-one.json", "jrnl.json", "backup", "json"])
@settings(max_examples=15)
@given(data=st.data())
def test_sound_json_with_wrong_values(name, own, data):
    document = files.backup_json() if name == "backup" else json.loads(own.get(name) or fixture(name))
    holder, key = data.draw(st.randoms()).choice(list(places(document)))
    holder[key] = copy.deepcopy(data.draw(st.sampled_from(ODD_VALUES)))
    imports_cleanly_or_is_refused(files.backup(document) if name == "backup" else json.dumps(document).encode())


@pytest.mark.parametrize(
    ("content", "limit"),
    [
        (lambda: "[" * 100_000, limits.NESTING),
        (lambda: "[" + "{}," * 2_600_000 + "{}]", limits.CONTAINERS),
        (lambda: "Date,Mood\n" + "," * 12_000_001, limits.CELLS),
        (lambda: "Date,Mood\n" + "2025-01-01,1\n" * 250_001, limits.ROWS),
        (lambda: zipped(members_of(SHEET) | {"xl/worksheets/sheet1.xml": "<a>" * 1000}), limits.NESTING),
        (lambda: zipped(members_of(SHEET) | {"xl/styles.xml": "<a><b><c>" + "<d/>" * 100_001}), limits.ROW_ELEMENTS),
        (lambda: "[{}" + ",1" * 6_000_001 + "]", limits.VALUES),
        (lambda: "Date" + ",a" * 2_000, limits.COLUMNS),
        (lambda: zipped({"backup.daylio": bytes(21_000_000)}), limits.SWELLING),
        (lambda: files.daylio(*(("2025-01-01", "", f"mood {n}", "", "") for n in range(201))), limits.MOODS),
        (lambda: files.daylio(("2025-01-01", "", "good", "|".join(map(str, range(5001))), "")), limits.HABITS),
    ],
    ids=lambda value: getattr(value, "of", ""),
)
def test_a_file_past_a_limit_is_refused_with_that_limit(bring, content, limit):
    assert str(limit) in bring(content(), code=1).stderr


def test_a_huge_file_is_refused_unread(run, tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(limits.JSON.most * limits.MB + 1)
    assert "too large" in run("import", tmp_path / "huge.csv", code=1).stderr


def test_names_in_a_zip_never_reach_the_disk(bring, tmp_path, monkeypatch, stored):
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    bring(zipped(members_of(files.backup()) | {"../escaped": "x", str(tmp_path / "absolute"): "x"}))
    assert len(stored()) == 2
    assert {path.name for path in tmp_path.iterdir()} == {"here", "home", "history"}


def test_control_characters_in_a_file_never_reach_the_terminal(bring, run):
    assert "\x1b" not in bring(files.daylio(("2025-01-01", "", "good", "\x1b]0;x\x07run", "")), color=True).output
    assert "\x1b" not in run("values", color=True).output

import csv
import datetime as dt
import io
import json
import stat
import subprocess
import sys
import tempfile
import zipfile

import openpyxl
import pandas as pd
import pytest

import journal as package
from journal.model.episode import Action, Episode, Rating
from journal.model.photo import develop
from journal.model.replay import Lesson, Reflection
from journal.services import episodes, habits, settings
from journal.services.exporting import formats
from journal.store import records
from journal.store.database import writing
from tests.transfer.files import daylio, picture

HOSTILE = '=HYPERLINK("http://example.org") <script>alert(1)</script> 你好'


@pytest.fixture
def written(journal):
    first = Episode(dt.date(2025, 1, 1), -1, HOSTILE, (Action("@run: <b>", 5),), people=(Rating("Ana", 2),))
    first = episodes.save(journal, first, [develop(picture())])
    episodes.save(journal, Episode(dt.date(2025, 1, 1), 2, actions=(Action("reward"),), time=dt.time(21)))
    episodes.save(journal, Episode(dt.date(2025, 2, 3), None, "Unrated"))
    episodes.move_to_bin(journal, episodes.save(journal, Episode(dt.date(2025, 2, 4), 0, "Binned")).id)
    with writing(journal) as db:
        records.put(db, Reflection(first.id, dt.date(2025, 3, 1), "It passed"))
        records.put(db, Lesson("rest early", dt.date(2025, 3, 1), state="low", episode=first.id))


def rows(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def test_json_lists_the_bin_apart(written, exported):
    document = json.loads(exported())
    assert document["version"] == 1
    assert [(one["day"], one["reward"]) for one in document["episodes"]] == [
        ("2025-01-01", -1),
        ("2025-01-01", 2),
        ("2025-02-03", None),
    ]
    assert document["episodes"][0]["actions"] == [{"name": "@run: <b>", "amount": 5}]
    assert [one["note"] for one in document["bin"]] == ["Binned"]


def test_an_old_export_overwrites_nothing_but_restores_what_was_lost(written, exported, bring, stored, journal):
    old = exported()
    episodes.change(journal, stored()[0].id, note="Reworded")
    settings.change(journal, discount=0.5)
    habits.change(journal, "reward", name="Treat")
    episodes.empty_bin(journal)
    assert "1 new, 2 already here, 1 kept as they are here" in bring(old).stdout
    assert [one.note for one in stored(binned=None)] == ["Reworded", "", "Unrated", "Binned"]
    assert settings.load(journal).discount == 0.5
    assert [habit.name for habit in habits.everything(journal)] == ["@run: <b>", "Treat"]


def test_importing_my_own_exports_in_any_order_keeps_my_edit(bring, exported, stored, journal):
    old = {"version": 1, "episodes": [{"id": "a", "day": "2025-01-01", "note": "First"}]}
    bring(old)
    episodes.change(journal, "a", note="Mine")
    assert "Nothing new" in bring(exported()).stdout
    bring(old)
    assert stored()[0].note == "Mine"


def test_json_from_a_script_needs_no_ids(bring, stored):
    for _ in range(2):
        bring({"version": 1, "episodes": [{"day": "2025-01-01", "reward": 1, "actions": [{"name": "Run"}]}]})
    assert [(one.reward, one.actions) for one in stored()] == [(1, (Action("Run"),))]


def test_a_newer_format_is_refused(bring):
    assert "newer version" in bring({"version": 2, "episodes": []}, code=1).stderr


def test_csv_opens_in_excel_with_text_as_text(written, exported):
    assert exported("csv").startswith(b"\xef\xbb\xbf")
    first = rows(exported("csv"))[0]
    assert (first["note"], first["actions"], first["reward"]) == (f"'{HOSTILE}", "'@run\\: <b>: 5", "-1")


def test_xlsx_has_typed_cells_and_no_formula_or_temporary_file(written, exported, monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))
    cells = openpyxl.load_workbook(io.BytesIO(exported("xlsx"))).active[2]
    assert [(cell.value, cell.data_type) for cell in cells[:6:5]] == [(dt.datetime(2025, 1, 1), "d"), (HOSTILE, "s")]


def test_a_note_too_long_for_an_excel_cell_is_not_cut(journal, exported, parsed):
    note = "🙂 long " * 9000
    episodes.save(journal, Episode(dt.date(2025, 1, 1), 1, note))
    assert parsed(exported("xlsx"))[0][4] == note


def test_the_day_table_and_values_agree_with_the_app(bring, exported, run):
    days = [dt.date(2025, 1, 1) + dt.timedelta(day) for day in range(80)]
    moods = ("rad", "meh", "bad", "good", "meh", "meh", "good", "awful", "bad")
    bring(daylio(*((day, "20:00", moods[n % 9], "tea" if n % 3 else "run", "") for n, day in enumerate(days))))
    table = pd.read_csv(io.BytesIO(exported("days")), index_col="date", parse_dates=True)
    app = {row["habit"]: row["value"] for row in json.loads(run("values", "--json").stdout)}
    assert package.habit_values(table)["value"].to_dict() == pytest.approx(app)
    assert {row["habit"]: float(row["value"]) for row in rows(exported("values"))} == pytest.approx(app, abs=1e-4)


def test_the_day_table_keeps_unknown_apart_from_zero(written, exported):
    assert rows(exported("days")) == [
        {"date": "2025-01-01", "reward": "0.5", "'@run: <b>": "5", "reward (habit)": "1"},
        {"date": "2025-02-03", "reward": "", "'@run: <b>": "0", "reward (habit)": "0"},
    ]


def test_markdown_is_a_file_a_day_and_overwrites_no_vault(written, run, tmp_path):
    vault = tmp_path / "vault"
    run("export", "--format", "markdown", "-o", vault)
    assert sorted(path.name for path in vault.rglob("*.md")) == ["2025-01-01.md", "2025-02-03.md", "Lessons.md"]
    text = (vault / "2025/2025-01-01.md").read_text(encoding="utf-8")
    assert text.startswith('---\ndate: 2025-01-01\nreward: 0.5\nhabits:\n  - "@run: <b>"\n')
    assert HOSTILE in text
    assert "> It passed" in text
    assert f"](../photos/{next(vault.glob('photos/*')).name})" in text
    assert "exists already" in run("export", "--format", "markdown", "-o", vault, code=1).stderr


def test_the_book_is_self_contained_and_escapes_what_was_written(written, exported, journal):
    episodes.save(journal, Episode(dt.date(2025, 1, 2), 1))
    book = exported("html").decode()
    for expected in ("&lt;script&gt;", "data:image/jpeg;base64,/9j/", "<polyline", "It passed", "I will rest early"):
        assert expected in book
    for unwanted in ("<script", "<b>", 'src="http', "href=", "Binned"):
        assert unwanted not in book


@pytest.mark.parametrize("name", formats.FORMATS)
def test_a_range_leaves_out_the_other_days_in_every_format(written, exported, name):
    def text(*flags):
        content = exported(name, *flags)
        if content.startswith(b"PK"):
            archive = zipfile.ZipFile(io.BytesIO(content))
            content = b"".join(map(archive.read, archive.namelist()))
        return content

    later = text("--from", "2025-02-01", "--to", "2025-02-03")
    assert later != text()
    for earlier in (b"HYPERLINK", b"It passed", b"rest early", b"Binned", b"2025-01-01", b"JFIF", b"/9j/"):
        assert earlier not in later


@pytest.mark.parametrize("name", formats.FORMATS)
def test_an_empty_journal_exports(exported, name):
    assert exported(name)


def test_photos_too_large_for_one_file_are_left_out_with_a_warning(written, run, monkeypatch):
    monkeypatch.setattr("journal.services.exporting.contents.EMBEDDED_PHOTOS", 10)
    result = run("export")
    assert json.loads(result.stdout)["photos"] == []
    assert "archive holds them all" in result.stderr


def test_a_file_is_private_and_replaced_whole_or_not_at_all(written, run, tmp_path, monkeypatch):
    path = tmp_path / "out" / "journal.json"
    assert "no folder" in run("export", "-o", path, code=1).stderr
    path.parent.mkdir()
    run("export", "-o", path)
    assert sys.platform == "win32" or stat.S_IMODE(path.stat().st_mode) == 0o600
    before = path.read_bytes()

    def disk_full(handle):
        raise OSError("No space left")

    monkeypatch.setattr("os.fsync", disk_full)
    run("export", "--format", "csv", "-o", path, code=1)
    assert [file.read_bytes() for file in path.parent.iterdir()] == [before]


@pytest.mark.parametrize("name", ["journal.db", "keys.json", "machine.json", "journal.lock", "backups/photos.db"])
def test_an_export_never_replaces_the_journals_own_files(written, run, journal, stored, name):
    assert "journal's own" in run("export", "-o", journal.home / name, code=1).stderr
    assert len(stored()) == 3


def test_a_column_added_to_our_own_csv_is_named(written, exported, read):
    assert '"weather"' in read(exported("csv").replace(b",id", b",id,weather", 1)).remarks[0]


def test_progress_shows_only_on_a_terminal(written, run, bring, monkeypatch):
    quiet = run("export")
    assert quiet.stderr == ""
    monkeypatch.setattr("journal.cli.terminal.is_watched", lambda: True)
    watched = run("export")
    assert "Writing episodes: 67%" in watched.stderr
    assert watched.stdout == quiet.stdout
    said = bring(daylio(("2025-01-01", "", "good", "", ""))).stderr
    assert all(stage in said for stage in ("Reading the file…", "Comparing with your journal…", "Saving episodes…"))


def test_json_export_loads_no_heavy_library(written):
    script = "import sys, journal.cli as c; c.main(['export'], standalone_mode=False); sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, check=False).returncode == 0

import datetime as dt
import json

import pytest

from journal.model.episode import Action, Episode, Rating, Selection
from journal.services import episodes

NOTES = [
    "Über den Fluß",
    "今天去公园散步",
    "Привет, МИР",
    "I don’t know",
    "100% sure",
    "a_b",
    "naïve café",
    "ΟΔΟΣ",
    "がっこう",
]


@pytest.fixture(autouse=True)
def diary(journal):
    for day, note in enumerate(NOTES, 1):
        episodes.save(journal, Episode(dt.date(2024, 1, day), day % 5 - 2, note))
    episodes.save(
        journal, Episode(dt.date(2024, 2, 1), 1.5, "x", (Action("Yoga"),), people=(Rating("Zoë"),), starred=True)
    )


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("uber", [0]), ("Ü", [0, 4]), ("FLUSS", [0]), ("园", [1]), ("散步", [1]), ("мир", [2]), ("don't", [3]),
        ("%", [4]), ("_", [5]), ("CAFE\u0301 aiv", [6]), ("οδός", [7]), ("がっ", [8]), ("かっ", []),
        ('" OR 1 --', []),
    ],
)  # fmt: skip
def test_parts_of_words_in_any_script(journal, text, found):
    assert [one.note for one in episodes.find(journal, Selection(text))][::-1] == [NOTES[place] for place in found]


@pytest.mark.parametrize(
    "selection",
    [
        Selection("yog"),
        Selection("zoe"),
        Selection(habits=("YOGA",)),
        Selection(people=("zoë",)),
        Selection(starred=True),
        Selection(faces=(2,), first=dt.date(2024, 1, 10), last=dt.date(2024, 2, 1)),
    ],
)
def test_filters(journal, selection):
    assert [one.note for one in episodes.find(journal, selection)] == ["x"]
    assert episodes.count(journal, selection) == 1


def test_the_command_prints_episodes_as_the_export_does(run):
    exported = json.loads(run("export", "--format", "json").stdout)["episodes"]
    assert json.loads(run("search", "мир", "--json").stdout) == [exported[2]]
    assert json.loads(run("search", "absent", "--json").stdout) == []


def test_a_note_cannot_drive_the_terminal(run):
    run("add", "red\x1b]0;title\x07")
    assert "red\ufffd]0;title\ufffd" in run("search", "title").stdout


def test_a_broken_character_gets_a_clear_error(run):
    assert "broken character" in run("search", "caf\udce9", code=1).stderr

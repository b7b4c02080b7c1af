import json

import pytest

from journal.errors import InvalidInputError
from journal.services.learning import learn
from tests.transfer.files import daylio, fixture, loop_members, picture, zipped

LOOP_DAYS = [
    ("2025-03-12", None, None, {}, ""),
    ("2025-03-13", None, None, {}, ""),
    ("2025-03-14", None, None, {"Tea, green": None}, "Tea, green: Sencha"),
    ("2025-03-15", None, None, {"Бег": 7.5}, ""),
]
SWIM = "Long swim.\nWent with @Sam, felt #rested afterwards.\n[not a date] stays here, as does mail@example.org"
JRNL = [
    ("2025-03-09", "21:40", None, {"rested": None, "sam": None}, SWIM),
    ("2025-03-21", "07:00", None, {}, "Short one."),
]


def test_loop_counts_only_what_was_really_done(parsed, read):
    assert parsed(zipped(loop_members())) == LOOP_DAYS
    running = read(zipped(loop_members())).habits["бег"]
    assert (running.unit, running.archived) == ("km", True)


def test_an_old_loop_export_resaved_and_zipped_again_on_a_mac(parsed):
    members = {
        "Loop/Habits.csv": "\ufeffPosition,Name,Description,NumRepetitions,Interval\n1,Tea,,1,1\n2,Run,,1,1",
        "Loop/001 Tea/Checkmarks.csv": "03-02-25,2\n03-01-25,1\n",
        "Loop/002 Run/Checkmarks.csv": "03-14-25,2000\n03-01-25,-1\n",
        "__MACOSX/Loop/._Habits.csv": "\0",
    }
    assert [row[::3] for row in parsed(zipped(members))] == [
        ("2025-03-01", {}),
        ("2025-03-02", {"Tea": None}),
        ("2025-03-14", {"Run": 2}),
    ]


@pytest.mark.parametrize("loop_first", [True, False])
def test_loop_habits_join_days_rated_elsewhere(bring, journal, loop_first):
    files = [daylio(("2025-03-14", "20:00", "rad", "", "")), zipped(loop_members())]
    for content in reversed(files) if loop_first else files:
        bring(content)
    diary = learn(journal).diary
    assert diary.reward[0] == 2
    assert diary.done[0, diary.habits.index("Tea, green")]
    assert diary.rated.tolist() == [True, False]


def only(position, name):
    """What Loop exports from the page of one habit."""
    members = loop_members()
    members["Habits.csv"] = "\n".join(members["Habits.csv"].splitlines()[: position + 1 : position])
    return zipped({key: text for key, text in members.items() if key in ("Habits.csv", f"{name}/Checkmarks.csv")})


@pytest.mark.parametrize("first", [zipped(loop_members()), only(1, "001 Tea green")], ids=["whole", "another"])
def test_a_loop_export_of_one_habit_leaves_the_others_and_their_notes(bring, stored, first):
    bring(first)
    bring(only(2, "002"))
    assert [(one.note, [action.name for action in one.actions]) for one in stored()] == [
        ("Tea, green: Sencha", ["Tea, green"]),
        ("", ["Бег"]),
    ]


def test_a_later_loop_export_takes_back_a_tick_and_rewords_a_note(bring, stored):
    bring(zipped(loop_members()))
    bring(zipped({name: text.replace("YES_MANUAL,Sencha", "NO,None left") for name, text in loop_members().items()}))
    assert (stored()[0].note, stored()[0].actions) == ("Tea, green: None left", ())


@pytest.mark.parametrize(
    ("good", "bad", "cause"),
    [
        ("002,Бег,NUMERICAL,,,1,1,#00897B,km,AT_LEAST,5,true", "", "not in Habits.csv"),
        ("YES_MANUAL", "7500", "yes-or-no habit"),
        ("Sencha", "Sencha, twice", "this row has 4"),
    ],
)
def test_nothing_in_a_loop_export_is_dropped_silently(read, good, bad, cause):
    found = read(zipped({name: text.replace(good, bad) for name, text in loop_members().items()}))
    assert [cause in problem.cause for problem in found.problems] == [True]


def test_two_exports_in_one_zip_are_not_mixed(read):
    with pytest.raises(InvalidInputError, match="more than one export"):
        read(zipped({f"{year}/{name}": text for year in (2024, 2025) for name, text in loop_members().items()}))


def test_day_one_journals_of_one_name_are_all_read(parsed):
    journals = {
        f"{day}/Work.json": json.dumps({"entries": [{"creationDate": day}]}) for day in ("2025-01-01", "2025-01-02")
    }
    assert [row[0] for row in parsed(zipped(journals))] == ["2025-01-01", "2025-01-02"]


def test_an_unzipped_export_imports_as_a_folder(run, stored, tmp_path):
    for name, text in loop_members().items():
        path = tmp_path / "loop" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    assert "2 new, 2 empty and left out" in run("import", tmp_path / "loop").stdout
    assert len(stored()) == 2


@pytest.mark.parametrize(
    "text", [loop_members()["001 Tea green/Checkmarks.csv"], "Date,Tea,\n2025-03-15,2,\n2025-03-14,-1,"]
)
def test_one_file_of_a_loop_export_is_not_misread_as_a_spreadsheet(read, text):
    with pytest.raises(InvalidInputError, match="whole zip"):
        read(text)


def test_pixels_keeps_every_score(parsed):
    assert parsed(fixture("pixels.json")) == [
        ("2025-03-09", None, 0, {"swim": None, "chirpy": None}, "Two halves"),
        ("2025-03-09", None, 2, {}, ""),
        ("2025-03-20", None, -2, {}, "Grey"),
    ]


@pytest.mark.parametrize(
    "day",
    [
        {"mood": 4, "emotions": ["joy"], "notes": "Hi"},
        {"entries": [{"type": "Mood", "value": 4, "notes": "Hi", "tags": [{"type": "Emotions", "entries": ["joy"]}]}]},
    ],
)
def test_older_pixels(parsed, day):
    assert parsed([{"date": "2020-01-05", **day}]) == [("2020-01-05", None, 1, {"joy": None}, "Hi")]


@pytest.mark.parametrize("score", [0, 6, "n/a", float("nan")])
def test_a_pixels_score_off_the_scale_is_a_problem(read, score):
    found = read([{"date": "2020-1-5", "scores": [score]}])
    assert (found.entries, found.problems[0].where) == ([], "Entry 1")


def test_day_one_goes_by_the_writers_clock(parsed):
    assert parsed(fixture("day-one.json")) == [
        ("2025-03-09", "22:15", None, {"hike": None}, "Up the hill. Steep (very)!\n\n`a\\.b`"),
        ("2025-06-17", None, None, {}, "Midsummer soon"),
    ]


def test_a_day_one_zip_adds_photos_and_follows_an_entry_to_another_day(bring, stored):
    assert "does not hold: 1" in bring(fixture("day-one.json")).stdout
    moved = fixture("day-one.json").replace(b"2025-03-10T", b"2025-03-12T")
    other = {"entries": [{"uuid": "B1", "creationDate": "2025-07-01T23:30:00+09:00", "videos": [{}]}]}
    bring(zipped({"Journal.json": moved, "Work.json": json.dumps(other), "Photos/0F0F.png": picture()}))
    assert [(str(one.day), len(one.photos), one.reward) for one in stored()] == [
        ("2025-03-11", 1, None),
        ("2025-06-17", 0, None),
        ("2025-07-01", 0, None),
    ]


def test_an_unknown_zone_is_a_problem(read):
    found = read(fixture("day-one.json").replace(b"US/Pacific", b"../Nowhere"))
    assert "time zone" in found.problems[0].cause


@pytest.mark.parametrize(
    "content",
    [
        fixture("jrnl.txt"),
        fixture("jrnl.json"),
        fixture("jrnl.txt").replace(b"\n", b"\r\n"),
        f"[09.03.2025 21:40] {SWIM}\n\n[21.03.2025 07:00] Short one.",
        f"2025-03-09 21:40 {SWIM}\n\n2025-03-21 07:00 Short one.",
        zipped({"2025/03/09.txt": f"[2025-03-09 21:40] {SWIM}", "2025/03/21.txt": "[2025-03-21 07:00] Short one."}),
    ],
)
def test_jrnl(parsed, content):
    assert parsed(content) == JRNL


def test_jrnl_text_and_json_are_one_journal(bring, stored):
    bring(fixture("jrnl.txt"))
    assert "Nothing new" in bring(fixture("jrnl.json")).stdout
    assert [episode.starred for episode in stored()] == [True, False]


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        ("gAAAAABx", "encrypted"),
        ("", "empty"),
        ("Dear diary", "not a file"),
        ({"a": 1}, "not a file"),
        ('{"a', "damaged"),
    ],
)
def test_other_files_get_advice(bring, content, advice):
    assert advice in bring(content, code=1).stderr

import pytest

from journal.errors import InvalidInputError
from journal.model.transfer import Mood
from journal.services import episodes, habits
from tests.transfer.files import backup, backup_json, daylio, encoded, fixture


def test_the_newest_csv(parsed):
    assert parsed(fixture("daylio.csv")) == [
        ("2025-03-01", "20:00", -1, {"reading": None, "swim": None}, "Rain all day"),
        ("2025-03-02", "21:40", -2, {}, "Long shift at the café."),
        ("2025-03-13", "07:05", 1, {"reading": None}, ""),
        ("2025-03-13", "07:05", 1, {"reading": None}, ""),
        ("2025-03-14", "00:05", 0, {"swim": None, "tea, strong": None}, 'She said "later", then left.'),
        (
            "2025-03-15",
            "21:40",
            2,
            {"swim": None, "early night": None, "Calm": 3, "Sleep": 6.75},
            "Pool day\n\nCold water.\nSlept well & long <3",
        ),
    ]


def test_a_rated_scale_is_an_outcome_and_a_measured_one_an_amount(read):
    found = read(fixture("daylio.csv")).habits
    assert (found["calm"].kind, found["sleep"].kind, found["sleep"].unit) == ("outcome", "choice", "h")
    assert not any(habit.fair_game for habit in found.values())


@pytest.mark.parametrize(
    "date", ["March 9", "9 March", "Mar 9", "9 marca", "9. März", "9 de marzo", "9 марта", "3月9日"]
)
def test_the_oldest_header_has_the_year_apart_and_unquoted_commas(parsed, date):
    text = f'year,date,weekday,time,mood,activities,note\n2018,{date},Friday,9:40 pm,good,eat, pray, nap | run,"Hi"\n'
    assert parsed(text) == [("2018-03-09", "21:40", 1, {"eat, pray, nap": None, "run": None}, "Hi")]


@pytest.mark.parametrize(
    "text",
    [
        "2020-03-04,March 4,Wednesday,20:00,good,run,Hi\r\n",
        "full_date,date,weekday,time,mood,activities,note\n04-03-2020,March 4,Wednesday,20:00,good,run,Hi",
        "full_date,date,weekday,time,mood,activities,note\n03/04/2020,4 March,Wednesday,20:00,good,run,Hi",
        "My diary\n\nNote;Mood;Full Date;Activities;Time\nHi;GOOD;2020-03-04;run;20:00\n;;;;",
    ],
)
def test_edited_copies(parsed, text):
    assert parsed(text) == [("2020-03-04", "20:00", 1, {"run": None}, "Hi")]


@pytest.mark.parametrize("time", ["21:40", "9:40 P. M.", "21.40", "21h40", "下午9:40", "9:40 nachm.", "21:40:00"])
def test_times(parsed, time):
    assert parsed(daylio(("2025-01-01", time, "good", "", "")))[0][1] == "21:40"


def test_a_scale_with_no_number_joins_the_note(parsed):
    assert parsed(fixture("daylio.csv").replace(b"Medium 3/5", b"Medium"))[-1][4].endswith("<3\nCalm: Medium")


def test_own_moods_are_asked_for_and_the_answers_remembered(bring, stored):
    first = [("2025-01-01", "20:00", "It’s Fine ", "", ""), ("2025-01-02", "20:00", "meh", "", "")]
    refused = bring(daylio(*first), code=1)
    assert "It’s Fine" in refused.stderr
    assert not stored()
    bring(daylio(*first), "--mood", "it's fine=0.5", "--mood", "MEH=-1", "--mood", "unused=2")
    bring(daylio(*first, ("2025-01-03", "20:00", "it’s fine", "", "")))
    assert [episode.reward for episode in stored()] == [0.5, -1, 0.5]


def test_another_languages_moods_count_only_in_that_language(read, parsed):
    def using(*moods):
        return daylio(*(("2025-01-01", "20:00", mood, "", "") for mood in moods))

    assert [row[2] for row in parsed(using("super", "mouais", "horrible"))] == [2, 0, -2]
    assert [question.subject for question in read(using("good", "super")).questions] == ["super"]


@pytest.mark.parametrize("answer", ["okay", "okay=3", "okay=nan", "=1"])
def test_a_bad_mood_answer_is_refused(bring, answer):
    assert "NAME=REWARD" in bring(fixture("daylio.csv"), "--mood", answer, code=1).stderr


def test_unreadable_rows_are_named_and_nothing_changes(bring, stored):
    text = daylio(
        ("2025-02-30", "20:00", "good", "", ""),
        ("2025-03-01", "25:61", "good", "", ""),
        ("2025-03-02", "", "bad", "", ""),
    )
    errors = bring(text + "\n2025-01-01,Jan", code=1).stderr
    assert 'Row 3: "25:61" is not a time' in errors
    assert 'Row 4: "2025-02-30" is not a date' in errors
    assert "Row 5: The header has 8 columns" in errors
    assert not stored()
    bring(text, "--skip-unreadable")
    assert [episode.reward for episode in stored()] == [-1]


@pytest.mark.parametrize("cut", [lambda text: text[:-3], lambda text: text.replace('Later"', "Later")])
def test_an_open_quotation_mark_never_swallows_text(read, cut):
    text = daylio(("2025-01-01", "20:00", "good", "", "Earlier"), ("2025-01-02", "20:00", "good", "", "Later"))
    with pytest.raises(InvalidInputError, match=r"Row \d: a quotation mark"):
        read(cut(text))


@pytest.mark.parametrize("content", [backup(), encoded(backup_json())])
def test_a_backup_takes_rewards_from_mood_groups(parsed, content):
    assert parsed(content) == [
        ("2025-01-02", None, 2, {}, "A & B\n- one\n- two"),
        ("2025-01-31", "21:05", -1, {"swim": None, "drizzle": None}, ""),
    ]
    assert parsed(content, moods=(Mood("Drained", -2),))[1][2] == -2


def test_a_backup_brings_groups_photos_and_stars(bring, stored, journal):
    said = bring(backup()).stdout
    assert "--circumstance drizzle" in said
    assert "Recordings" in said
    assert {habit.name: habit.group for habit in habits.everything(journal)} == {"swim": "Sport", "drizzle": "Weather"}
    episode = stored()[1]
    assert episode.starred
    assert episodes.photo(journal, episode.photos[0]).data.startswith(b"\xff\xd8")
    assert b'0000"' not in journal.path.read_bytes()


def test_a_damaged_photo_is_reported_and_tried_again_next_time(bring, stored):
    assert "A photo on 2025-01-31 was left out" in bring(backup(photo=b"noise")).stderr
    bring(backup())
    assert [len(episode.photos) for episode in stored()] == [0, 1]


def test_a_backup_adds_photos_to_what_its_csv_brought(bring, stored):
    bring(daylio(("2025-01-31", "21:05", "drained", "swim | drizzle", "")), "--mood", "drained=-1.5")
    bring(backup())
    assert [(episode.reward, len(episode.photos)) for episode in stored()] == [(2, 0), (-1.5, 1)]


def test_an_entry_with_an_unlisted_mood_is_a_problem_not_a_zero(read):
    document = backup_json()
    document["dayEntries"][0]["mood"] = 3
    assert [str(problem) for problem in read(backup(document)).problems] == [
        "Entry 1: Its mood number 3 is not in the backup's list."
    ]

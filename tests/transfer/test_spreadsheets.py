import csv
import datetime as dt

import pytest

from journal.errors import InvalidInputError
from tests.transfer.files import fixture, workbook

SHEET = fixture("sheet.csv").decode()


def topics(found):
    return [question.topic for question in found.questions]


def test_obvious_columns_need_no_questions(parsed, read):
    assert parsed(SHEET)[:4:3] == [
        (
            "2025-01-02",
            None,
            1,
            {"Run": None, "Coffee": 2, "Sleep": 7.5, "Steps": 10500, "Stretch": None},
            "Bright, cold morning",
        ),
        ("2025-01-15", None, None, {"Run": None, "Coffee": 3, "Sleep": 7, "Steps": 8100}, "Forgot to rate it"),
    ]
    assert parsed(SHEET)[1][3] == {"Sleep": 6.25, "Steps": 3200}
    assert read(SHEET).habits["coffee"].unit == "cups"


def test_habits_as_one_list(parsed):
    assert parsed(fixture("listed.csv"))[0] == (
        "2025-02-01",
        "08:30",
        1,
        {"walk": None, "baking": None},
        "Bread rose at last",
    )


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("\n", "\r"),
        lambda text: text.encode("utf-16"),
        lambda text: text + ",,,0,,,FALSE,\n" * 50,
        lambda text: "\n".join(map("\t".join, zip(*csv.reader(text.splitlines()), strict=True))),
        lambda text: f"Mood log\nExported,2025-02-01\n\n{text},,,\n  \nTotal,12,3,7,34.25,35090,,\n",
        lambda text: "sep=;\n" + text.replace(",", ";").replace("; cold", ", cold").replace(".", ","),
        lambda text: text.replace(",", "\t").replace("\t cold", ", cold"),
        lambda text: text.replace("10500", '"10,500"').replace("7.5", "7:30").replace("6.25", "375 min"),
        lambda text: text.replace(",x,", ",Yes,").replace("TRUE", "✓").replace("FALSE", "no"),
        lambda text: text.replace("Mood (1-5)", "MOOD_1_5"),
        lambda text: text.replace(" (cups)", "").replace("Notes\n", "Notes\n,-,,cups,h,-,,\n"),
    ],
)
def test_the_same_sheet_saved_in_other_ways(parsed, change):
    assert parsed(change(SHEET)) == parsed(SHEET)


@pytest.mark.parametrize(
    ("note", "encoding"),
    [
        ("Müde, aber glücklich", "cp1252"),
        ("Хороший день сегодня", "cp1251"),
        ("今日は楽しかった", "cp932"),
        ("今天很开心", "gbk"),
    ],
)
def test_code_pages(parsed, note, encoding):
    assert parsed(SHEET.replace("Flu", f'"{note}"').encode(encoding))[-1][4] == note


@pytest.mark.parametrize(
    "date",
    ["31/01/2024", "1/31/24", "31.01.2024", "2024/1/31", "31 Jan 2024", "January 31st, 2024", "Wed 31-Jan-24", "45322",
     "20240131", "mer. 31 janv. 2024", "2024年1月31日", "2024-01-31T23:30:00-08:00", "１/３１/２０２４"],
)  # fmt: skip
def test_date_spellings(parsed, date):
    assert parsed(f'Date,Mood (1-5)\n"{date}",3')[0][0] == "2024-01-31"


def test_day_or_month_first_is_settled_for_the_column_or_asked(parsed, read):
    text = "Date,Mood (1-5)\n03/04/2024,3\n2024-04-05,3\n"
    assert topics(read(text)) == ["day_first"]
    assert parsed(text, day_first=False)[0][0] == "2024-03-04"
    assert parsed(text + "13/04/2024,3")[0][0] == "2024-04-03"
    assert topics(read(text + "13/04/2024,3\n04/14/2024,3")) == ["day_first"]


def test_a_short_year_can_come_first(parsed):
    text = "Date,Mood (1-5)\n25.03.04,3\n25.03.05,3\n25.04.16,3"
    assert [row[0] for row in parsed(text)] == ["2025-03-04", "2025-03-05", "2025-04-16"]
    assert parsed(text, day_first=True)[0][0] == "2004-03-25"
    assert parsed("Date,Mood (1-5)\n30.12.24,3\n31.12.24,3\n14.01.25,3")[0][0] == "2024-12-30"


def test_a_doubtful_decimal_mark_is_settled_by_the_file_or_asked(parsed, read):
    text = "Date;Mood (1-5);Steps\n2024-01-01;3;1.234\n"
    assert topics(read(text)) == ["decimal_comma"]
    assert parsed(text, decimal_comma=False)[0][3] == {"Steps": 1.234}
    assert parsed(text + "2024-01-02;3,5;")[0][3] == {"Steps": 1234}


@pytest.mark.parametrize(
    ("header", "cell", "reward"),
    [
        ("Mood (1-10)", "10", 2),
        ("Mood 0 to 100", "25", -1),
        ("Mood (-3 to +3)", "−3", -2),
        ("Mood (1–5; 1=best)", "1", 2),
        ("How did you feel? (1 = awful 7 = great)", "4", 0),
        ("Mood /10", "10", 2),
        ("Mood", "4/5", 1),
        ("reward", "-0.5", -0.5),
        ("Mood", "Good", 1),
    ],
)
def test_scales(parsed, header, cell, reward):
    assert parsed(f"Date,{header},Run\n2024-01-01,{cell},x")[0][2] == reward


def test_the_rating_its_range_and_its_direction_are_asked_for(bring, stored):
    text = "Date,answer,Energy (1-5)\n2024-01-01,7,2\n2024-01-02,17,4"
    assert "--rating-column" in bring(text, code=1).stderr
    assert "--scale" in bring(text, "--rating-column", "ANSWER", code=1).stderr
    bring(text, "--rating-column", "answer", "--scale", "17..7")
    assert [episode.reward for episode in stored()] == [2, -2]


@pytest.mark.parametrize(
    ("header", "answers", "topic"),
    [
        ("Mood (1-5),Mood pm (1-5)", {}, "rating"),
        ("Mood,Run", {}, "scale"),
        ("Stress (1-5),Run", {"columns": {"stress": "rating"}}, "scale"),
        ("Low mood (1-5),Run", {"columns": {"low mood": "rating"}}, "scale"),
    ],
)
def test_nothing_doubtful_is_guessed(read, header, answers, topic):
    assert topics(read(f"Date,{header}\n2024-01-01,2,1", **answers)) == [topic]


def test_other_ratings_are_outcomes_and_other_text_joins_the_note(read, parsed):
    text = "Date,Weekday,Mood (1-5),Pain (0-10),Place,Note\n2024-01-01,Monday,3,0,Home,Quiet"
    assert parsed(text) == [("2024-01-01", None, 0, {"Pain": 0}, "Place: Home\n\nQuiet")]
    assert read(text).habits["pain"].kind == "outcome"


@pytest.mark.parametrize(
    ("good", "bad", "cause"),
    [
        (",4,", ",6,", "off the scale"),
        (",4,", ",fine,", "not a number"),
        ("10500", "lots", "neither a tick nor an amount"),
        ("10500", "#DIV/0!", "neither a tick nor an amount"),
        ("7.5", "3 km", "is not in"),
        ("2025-01-02", "", "no date"),
        ("7.5", "7,5", "this row has 9"),
    ],
)
def test_an_unreadable_cell_never_becomes_zero(read, good, bad, cause):
    found = read(SHEET.replace(good, bad, 1))
    assert len(found.entries) == 4
    assert [(problem.where, cause in problem.cause) for problem in found.problems] == [("Row 2", True)]


def test_a_workbook_with_real_dates_times_and_ticks(parsed):
    rows = [
        ["My year"],
        [],
        [None, "Date", "Time", "Mood (1-5)", "Run", "Km", "Note"],
        [None, dt.date(2024, 3, 4), dt.time(21, 5), 4, True, 1.234, "Good one"],
        [None, dt.datetime(2024, 3, 5, 8, 30), None, "2", False, "2,5"],
    ]
    assert parsed(workbook(About=[["Read me"], ["Exported", "2024-04-01"]], Log=rows)) == [
        ("2024-03-04", "21:05", 1, {"Run": None, "Km": 1.234}, "Good one"),
        ("2024-03-05", "08:30", -1, {"Km": 2.5}, ""),
    ]


def test_dates_in_the_future_are_pointed_out(bring):
    assert "future: 1, from 2125-01-02" in bring(SHEET.replace("2025-01-02", "2125-01-02"), "--dry-run").stdout


def test_which_sheet_is_asked(read, parsed):
    header = ["Date", "Mood (1-5)"]
    book = workbook(Spring=[header, ["2024-03-04", 1]], Summer=[header, ["2024-07-04", 5]])
    assert read(book).questions[0].options == ("Spring", "Summer")
    assert parsed(book, sheet="summer")[0][2] == 2
    with pytest.raises(InvalidInputError, match="no sheet called"):
        read(book, sheet="Winter")


def test_at_a_terminal_the_questions_are_asked(bring, stored, monkeypatch):
    monkeypatch.setattr("journal.cli.import_._at_terminal", lambda: True)
    bring("When,answer,tired\n03/04/2024,9,x", input="answer\nday\n1..9\ny\ny\n")
    assert [(str(episode.day), episode.reward) for episode in stored()] == [("2024-04-03", 2)]

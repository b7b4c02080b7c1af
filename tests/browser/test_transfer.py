"""The Data page, and the whole job from an imported history to an identical restored one."""

import datetime as dt
import json
import random
from pathlib import Path

from playwright.sync_api import expect

from journal.model.episode import Selection
from journal.services import episodes, habits
from tests.browser.app import Server, button, face, go, settle
from tests.transfer.files import daylio


def simulated_daylio():
    """Half a year in which swimming lifts the next day, so that its value depends on the discount factor."""
    chance = random.Random(7)
    swam = [chance.random() < 0.4 for _ in range(181)]
    rows = []
    for day in range(1, 181):
        mood = ("bad", "so-so", "good", "rad")[2 * swam[day - 1] + chance.randrange(2)]
        did = " | ".join(name for name, done in (("swim", swam[day]), ("tea", chance.random() < 0.5)) if done)
        rows.append((dt.date(2025, 1, 1) + dt.timedelta(day), "21:00", mood, did, f"Day {day}"))
    return daylio(*rows).encode()


def upload(page, name, content):
    page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})


def choose(page, question, option):
    page.get_by_role("radiogroup", name=question).get_by_role("radio").filter(has_text=option).click()


def bring_in(page, count):
    expect(button(page, f"Import {count}")).to_be_enabled()
    settle(page)
    button(page, f"Import {count}").click()
    expect(page.get_by_role("status").filter(has_text="Imported.")).to_contain_text(f"{count} added")


def download_json(page):
    page.get_by_role("tab", name="Export").click()
    settle(page)
    with page.expect_download() as download:
        button(page, "JSON", exact=False).click()
    return Path(download.value.path()).read_bytes()


def test_import_log_learn_export_and_restore(server, visit, tmp_path):
    page = visit(server.url)
    button(page, "Import a history", exact=False).click()
    upload(page, "daylio_export.csv", simulated_daylio())
    choose(page, "How rewarding is", "😐")
    button(page, "Continue").click()
    expect(page.get_by_text("2 January 2025 to 30 June 2025")).to_be_visible()
    expect(page.get_by_role("row").filter(has_text="so-so")).to_contain_text("0.0")
    page.get_by_text("Change how it is read").click()
    settle(page)
    box = page.get_by_test_id("stSelectbox").filter(has_text="so-so").get_by_role("combobox")
    box.focus()  # scrolling would close its list
    settle(page)
    box.click()
    page.get_by_role("option", name="+0.5").click()
    expect(page.get_by_role("row").filter(has_text="so-so")).to_contain_text("+0.5")
    bring_in(page, "180 episodes")

    go(page, "Today")
    face(page, "Good").click()
    button(page, "Save").click()
    expect(page.get_by_role("status").filter(has_text="Saved")).to_be_visible()

    go(page, "Habits")
    ranking = page.locator(".st-key-ranking")
    expect(ranking).to_contain_text("swim")
    expect(ranking).to_contain_text("Helps")
    page.get_by_role("slider", name="How far ahead you care").press("Home")
    expect(ranking).not_to_contain_text("Helps")

    go(page, "Data")
    exported = download_json(page)
    assert (len(json.loads(exported)["episodes"]), json.loads(exported)["settings"]["discount"]) == (181, 0)

    with Server(tmp_path / "second") as second:
        page = visit(f"{second.url}/data")
        upload(page, "hindsight.json", exported)
        bring_in(page, "181 episodes")
        assert download_json(page) == exported


def test_a_spreadsheet_with_questions_and_a_bad_row_then_undo(journal, server, visit):
    page = visit(f"{server.url}/data")
    upload(page, "notes.txt", b"Dear diary")
    expect(page.get_by_role("alert")).to_contain_text("not a file that Hindsight can import")
    upload(page, "log.csv", b"Date;answer;Tired;<b>Run</b>\n03/04/2025;1;x;\n04/04/2025;9;;x\n05/04/2025;oops;;x")
    button(page, "Continue").click()
    expect(page.get_by_text("Choose an answer to go on.")).to_be_visible()
    choose(page, "Which column rates the day", "answer")
    button(page, "Continue").click()
    page.get_by_text("Day first").click()
    page.get_by_label("Worst", exact=True).fill("9")
    page.get_by_label("Best", exact=True).fill("1")
    button(page, "Continue").click()
    expect(page.get_by_role("row").filter(has_text="Row 4")).to_contain_text('"oops" is not a number')
    expect(page.get_by_role("listitem").filter(has_text="<b>Run</b>")).to_be_visible()
    expect(button(page, "Import 2 episodes")).to_be_disabled()
    page.get_by_text("Import the rest without these rows").click()
    page.get_by_text("Change how it is read").click()
    settle(page)
    page.get_by_text("Month first", exact=True).click()
    expect(page.get_by_text("4 March 2025 to 4 April 2025")).to_be_visible()
    bring_in(page, "2 episodes")
    found = episodes.find(journal, Selection())
    assert [(str(one.day), one.reward) for one in found] == [("2025-04-04", -2), ("2025-03-04", 2)]
    assert {habit.name: habit.kind for habit in habits.everything(journal)} == {
        "<b>Run</b>": "choice",
        "Tired": "outcome",
    }

    button(page, "Undo").click()
    button(page, "Undo the import").click()
    expect(page.get_by_role("status").filter(has_text="Undone")).to_contain_text("2 episodes removed")
    assert not episodes.find(journal, Selection())

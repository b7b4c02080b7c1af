"""The Journal and Settings pages."""

import datetime as dt
import re

import pytest
from playwright.sync_api import expect

from journal.model.episode import Action, Episode, Rating, Selection
from journal.model.habit import Habit
from journal.services import episodes, habits, settings
from tests.browser.app import DESKTOP, button, face, go, settle, tab

ODD_NAME = "![x](http://localhost:9/x.png) 2*3*4 -> <- -- <= >= ~= <-> :smile: :red[a] $a$ <b> www.a.org a@b.org ~~c~~"
ODD_NOTE = f'{ODD_NAME}\n\n  # :red[two]  -- <img src="http://localhost:9/y.png"> &amp; www.example.org'


def test_search_paging_stars_and_the_bin(journal, server, visit):
    for day in range(1, 26):
        episodes.save(journal, Episode(dt.date(2024, 1, day), 1, f"note {day}." + " Über" * (day == 3)))
    page = visit(f"{server.url}/journal", viewport=DESKTOP)
    cards = page.get_by_role("article")
    expect(cards).to_have_count(10)
    page.get_by_role("button", name="Page 3").click()
    expect(cards).to_have_count(5)
    page.get_by_role("textbox", name="Search").fill("uber")
    page.keyboard.press("Enter")
    expect(cards).to_have_count(1)
    button(page, "Star").click()
    expect(cards.get_by_role("img", name="Starred")).to_be_visible()
    button(page, "Delete").click()
    expect(cards).to_have_count(0)
    tab(page, "Bin")
    expect(cards).to_contain_text("note 3.")
    button(page, "Empty the bin").click()
    button(page, "Remove for good").click()
    expect(cards).to_have_count(0)
    assert episodes.count(journal, Selection(binned=None)) == 24


@pytest.mark.parametrize("zone", ["America/Los_Angeles", "Pacific/Auckland"])
def test_calendars_and_the_chart_show_the_right_day(journal, server, visit, zone):
    year = settings.today(journal, zone).year - 1
    for day, reward in ((10, 2), (11, -1), (14, 0)):
        episodes.save(journal, Episode(dt.date(year, 3, day), reward, f"the {day}th"))
    page = visit(f"{server.url}/journal", timezone_id=zone)
    tab(page, "Trend")
    expect(page.locator(".mark-symbol path").first).to_have_attribute("aria-label", re.compile(rf"Mar 10, {year}"))

    tab(page, "Year")
    button(page, f"10 March {year}: Great", exact=False).focus()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    dialog = page.get_by_role("dialog")
    expect(dialog.get_by_role("article")).to_contain_text("the 11th")
    button(dialog, "Add an episode on this day").click()
    face(dialog, "Good").click()
    button(dialog, "Save", exact=False).click()
    expect(dialog.get_by_role("article")).to_have_count(2)
    settle(page)
    button(dialog, "Close").click()
    expect(button(page, f"11 March {year}: Okay", exact=False)).to_be_visible()


def test_the_calendar_holds_still_while_the_page_is_loading_or_being_redrawn(journal, server, visit):
    for day in (10, 11):
        episodes.save(journal, Episode(dt.date(2024, 3, day), 1, f"the {day}th"))
    page, held = visit(f"{server.url}/journal"), []
    page.route("**/static/js/Selectbox*", lambda route: held.append(route))
    page.get_by_role("tab", name="Month").click()
    button(page, "10 March 2024", exact=False).click()
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text("the 10th")
    held.pop().continue_()
    settle(page)
    button(dialog, "Close").click()
    settle(page)
    expect(page.get_by_role("group", name="March 2024")).to_be_visible()

    button(page, "11 March 2024", exact=False).hover()
    page.mouse.down()
    episodes.save(journal, Episode(dt.date(2024, 3, 12), 2))
    page.keyboard.press("r")  # Streamlit's key for drawing the page again
    expect(button(page, "12 March 2024: Great", exact=False)).to_be_visible()
    page.mouse.up()
    expect(dialog).to_contain_text("the 11th")


def test_notes_and_names_appear_as_typed_and_fetch_nothing(journal, server, visit):
    habits.add(journal, [Habit(ODD_NAME, ODD_NAME, "<i>", weekly_target=2)])
    today = settings.today(journal)
    episodes.save(journal, Episode(today, 1, ODD_NOTE, (Action(ODD_NAME, 2),), people=(Rating(ODD_NAME),)))
    page, requests = visit("about:blank", wait=False), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(server.url)
    settle(page)
    assert page.locator(".note").inner_text() == ODD_NOTE
    assert page.locator("article .chips li").all_inner_texts() == [f"{ODD_NAME} · 2 <i>", f"with {ODD_NAME}"]
    assert page.get_by_label("What did you do?").inner_text().replace("\u2060", "") == ODD_NAME
    expect(page.get_by_label("What did you do?").locator("a")).to_have_count(0)
    button(page, "Edit").click()
    page.get_by_text("State, amounts").nth(1).click()
    assert page.get_by_text("How was it for").inner_text().replace("\u2060", "") == f"How was it for {ODD_NAME}?"
    go(page, "Settings")
    expect(page.get_by_role("textbox", name="Name")).to_have_value(ODD_NAME)
    assert [url for url in requests if not url.startswith((server.url, "blob:", "data:"))] == []


def test_rename_merge_and_the_day_boundary(journal, server, visit):
    episodes.save(journal, Episode(dt.date(2024, 1, 1), 1, actions=(Action("Jog"), Action("Run"))))
    habits.change(journal, "Jog", group="Body")
    page = visit(f"{server.url}/settings", viewport=DESKTOP | {"height": 1600})
    page.get_by_role("combobox", name="Group").click()
    page.get_by_role("option", name="No group").click()
    page.get_by_role("textbox", name="Name").fill("Running")
    button(page, "Save habit").click()
    expect(page.get_by_text("“Running” looks like “Run”")).to_be_visible()
    assert [habit.group for habit in habits.everything(journal)] == ["", ""]
    # While the drawer is sliding open Playwright would scroll inside it, and scrolling closes a list.
    page.wait_for_function("() => document.querySelector('details[open]')?.style.overflow === ''")
    page.get_by_role("combobox", name="Merge Running into").click()
    page.get_by_role("option", name="Run").click()
    button(page, "Merge them").click()
    expect(page.get_by_role("textbox", name="Name")).to_have_value("Run")
    assert episodes.find(journal, Selection())[0].actions == (Action("Run"),)

    tab(page, "Day and reminder")
    page.get_by_role("combobox", name="A new day starts at").click()
    page.get_by_role("option", name="05:00").click()
    settle(page)
    with page.expect_download() as download:
        button(page, "Download the reminder").click()
    assert b"RRULE:FREQ=DAILY" in download.value.path().read_bytes()
    assert settings.load(journal).day_starts == dt.time(5)

import re

from playwright.sync_api import expect

from journal.services import settings
from tests.browser.app import button, settle
from tests.habits.diaries import EFFECTS, life, store

ODD = '<b>$x$</b> *a* :red[b] "c"'


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()
    settle(page)


def test_reading_the_habits_and_making_them_personal(journal, server, visit):
    store(journal, life(500, {**EFFECTS, ODD: [0.9]}))
    page = visit(f"{server.url}/habits")
    ranking = page.locator(".st-key-ranking")
    expect(page.get_by_text("Costs now, pays later")).to_be_visible()
    expect(ranking).to_contain_text(ODD)
    expect(ranking.get_by_label(re.compile(r"^Run: \+.*Helps"))).to_have_count(1)

    page.get_by_role("slider", name="How far ahead you care").press("Home")
    expect(ranking.get_by_label(re.compile(r"^Run: −.*Hurts"))).to_have_count(1)
    assert settings.load(journal).discount == 0
    page.get_by_text("The ranking as a table").click()
    expect(page.get_by_role("table", name="Habits by value").get_by_role("rowheader").first).to_have_text(ODD)

    ranking.get_by_label(re.compile("^Drinks: ")).click()
    expect(page.get_by_role("heading", name="Drinks")).to_be_in_viewport()
    expect(page.get_by_text("It flips from a gain to a cost")).to_be_visible()
    expect(page.locator(".vega-embed svg.marks")).to_have_count(3)

    open_tab(page, "Now or later")
    expect(page.get_by_text("If your pattern holds")).to_be_visible()
    button(page, "Take the one-minute quiz").click()
    for number in range(1, 7):
        expect(page.get_by_text(f"Choice {number} of 6")).to_be_visible()
        settle(page)
        page.locator(".st-key-waits-True button").click()
    expect(page.get_by_text("only a starting point")).to_be_visible()
    assert settings.load(journal).discount == 0
    button(page, "Use 1.03").click()
    expect(page.get_by_text("You are at 1.03")).to_be_visible()

    open_tab(page, "Memory")
    page.get_by_role("slider", name="Memory").press("Home")
    expect(page.get_by_text("A day counts half as much after 3 days")).to_be_visible()
    assert settings.load(journal).learning_rate == 0.2
    page.get_by_text("Choose for me").click()
    expect(page.get_by_text("would have predicted your journal best")).to_be_visible()
    assert settings.load(journal).learning_rate is None

    open_tab(page, "Overview")
    expect(page.get_by_text("Later counts more than now")).to_be_visible()
    button(page, "Look closer at Run").press("Enter")
    expect(page.get_by_role("heading", name="Run")).to_be_visible()
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")


def test_an_empty_journal_offers_the_demo(server, visit):
    page = visit(f"{server.url}/habits")
    expect(page.get_by_text("Nothing to rank yet")).to_be_visible()
    button(page, "See a simulated year", exact=False).click()
    expect(page.locator(".st-key-ranking")).to_contain_text("Helps")

"""A widget's code is fetched when it is first shown. A redraw in the meantime must not change what it holds."""

import datetime as dt
from contextlib import contextmanager

from playwright.sync_api import expect

from journal.model.episode import Action, Episode, Rating
from journal.services import episodes, settings
from tests.browser.app import button, face, settle
from tests.habits.diaries import life, store
from tests.waiting import until


def redraw(page):
    page.evaluate("document.activeElement.blur()")
    page.keyboard.press("r")  # Streamlit's key for that
    page.wait_for_timeout(600)


@contextmanager
def redrawn_before_loading(page, *widgets):
    held = []
    for widget in widgets:
        page.route(f"**/static/js/{widget}.*", lambda route: held.append(route))
    yield
    until(lambda: len(held) >= len(widgets), page)
    page.wait_for_selector('[data-test-script-state="notRunning"]')
    redraw(page)
    for route in held:
        route.continue_()
    settle(page)
    redraw(page)
    settle(page)


def test_settings_keep_their_values(journal, server, visit):
    store(journal, life(60))
    settings.change(journal, discount=0.5, learning_rate=0.01, exploration_target=0.4)
    chosen = settings.load(journal)
    for address, tab, widgets, shown in (
        ("habits", "Memory", ("Slider", "Checkbox"), "half as much after 2 months"),
        ("explore", "Meter", ("Slider", "Checkbox"), "40%"),
        ("habits?habits-tab=Now+or+later", "Overview", ("Slider",), "tomorrow counts 50%"),
    ):
        page = visit("about:blank", wait=False)
        with redrawn_before_loading(page, *widgets):
            page.goto(f"{server.url}/{address}")
            page.get_by_role("tab", name=tab).click()
            page.get_by_role("tabpanel").get_by_test_id("stSkeleton").first.wait_for()
        assert settings.load(journal) == chosen
        expect(page.get_by_text(shown).first).to_be_visible()


def test_an_edit_keeps_its_details(journal, server, visit):
    details = {"state": 1, "time": dt.time(9, 30), "people": (Rating("Zoë", 2),)}
    first = episodes.save(journal, Episode(dt.date(2024, 3, 1), 1, "", (Action("Tea", 3),), **details))
    page = visit(f"{server.url}/journal")
    with redrawn_before_loading(page, "ButtonGroup", "NumberInput", "DateInput", "TimeInput"):
        button(page, "Edit").click()
        page.get_by_text("State, amounts").click()
    face(page, "Great").click()
    button(page, "Save changes").click()
    expect(page.get_by_role("article")).to_contain_text("Great")
    edited = episodes.get(journal, first.id)
    assert (edited.day, edited.actions) == (first.day, first.actions)
    assert {name: getattr(edited, name) for name in details} == details

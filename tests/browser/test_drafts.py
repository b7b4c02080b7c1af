"""Typed text is never lost, and two tabs never overwrite each other silently."""

import datetime as dt
import re

import pytest
from playwright.sync_api import expect

from journal.model.episode import Episode, Selection
from journal.services import episodes, settings
from tests.browser.app import button, go, settle

STORED_COPIES = "Object.keys(localStorage).filter(key => key.startsWith('hindsight-draft')).length"


@pytest.fixture(autouse=True)
def welcomed(journal):
    settings.change(journal, welcomed=True)


def note(page):
    return page.get_by_role("textbox", name="Note")


def type_more(page, text):
    note(page).click()
    page.keyboard.press("Control+End")
    page.keyboard.type(text)


def notes(journal):
    return [episode.note for episode in episodes.find(journal, Selection())]


def test_text_survives_a_reload_a_page_switch_and_closing_the_tab(journal, server, visit):
    page = visit(server.url)
    type_more(page, "one")
    page.reload()
    expect(note(page)).to_have_value("one")
    settle(page)

    type_more(page, " two")
    go(page, "Journal")
    go(page, "Today")
    expect(note(page)).to_have_value("one two")

    type_more(page, " three")
    page.close()
    page = visit(server.url, page.context)
    expect(note(page)).to_have_value("one two three")
    settle(page)
    expect(page.get_by_text("Unsaved text")).to_have_count(0)

    type_more(page, " four")
    button(page, "Save").click()
    expect(page.get_by_role("article")).to_contain_text("one two three four")
    page.wait_for_function(f"() => {STORED_COPIES} === 0")
    page.reload()
    settle(page)
    expect(note(page)).to_have_value("")
    assert notes(journal) == ["one two three four"]


def test_text_survives_a_dropped_connection(journal, server, visit):
    page, sockets = visit("about:blank", wait=False), []
    page.route_web_socket("**/stream", lambda socket: sockets.append((socket, socket.connect_to_server())))
    page.goto(server.url)
    settle(page)
    page.context.set_offline(True)
    type_more(page, "in a tunnel")
    for end in sockets[0]:
        end.close()
    page.wait_for_timeout(1000)
    page.context.set_offline(False)
    page.wait_for_function(f"() => {STORED_COPIES} === 0")
    expect(note(page)).to_be_enabled()
    settle(page)
    assert len(sockets) > 1
    button(page, "Save").click()
    expect(page.get_by_role("article")).to_contain_text("in a tunnel")
    assert notes(journal) == ["in a tunnel"]


@pytest.mark.parametrize("tab_closed", [False, True])
def test_text_survives_a_server_restart(journal, server, visit, tab_closed):
    page = visit(server.url)
    page.route("**/drafts/*", lambda route: route.abort())
    type_more(page, "the server never saw this")
    old_box = page.locator("[class*=st-key-draft_]").get_attribute("class")
    server.kill()
    page.unroute("**/drafts/*")
    if tab_closed:
        page.close()
    server.start()
    if tab_closed:
        page = visit(server.url, page.context)
    page.wait_for_function(f"() => {STORED_COPIES} === 0")
    expect(page.locator("[class*=st-key-draft_]")).not_to_have_class(old_box)  # the new server has drawn the page
    expect(note(page)).to_have_value("the server never saw this")
    settle(page)
    button(page, "Save").click()
    expect(page.get_by_role("article")).to_contain_text("the server never saw this")


def test_two_tabs_keep_both_drafts(journal, server, visit):
    first = visit(server.url)
    second = visit(server.url, first.context)
    type_more(first, "from the first")
    type_more(second, "from the second")
    second.wait_for_function(f"() => {STORED_COPIES} === 0")
    first.close()
    second.reload()
    settle(second)
    button(second, "Add it here").click()
    expect(button(second, "Add it here")).to_have_count(0)
    settle(second)
    button(second, "Save").click()
    expect(second.get_by_role("article")).to_be_visible()
    assert sorted(notes(journal)[0].split("\n\n")) == ["from the first", "from the second"]


def test_an_edit_does_not_silently_replace_another_tabs(journal, server, visit):
    episodes.save(journal, Episode(dt.date(2024, 5, 1), 0.5, "start"))
    first, second = visit(f"{server.url}/journal"), visit(f"{server.url}/journal")
    for page in (first, second):
        button(page, "Edit").click()
        settle(page)
    type_more(first, " A")
    button(first, "Save changes").click()
    expect(first.get_by_role("article")).to_contain_text("start A")
    type_more(second, " B")
    button(second, "Save changes").click()
    expect(second.get_by_role("alert")).to_contain_text("changed somewhere else")
    expect(second.get_by_role("article")).to_contain_text("start A")
    expect(note(second)).to_have_value("start B")
    assert notes(journal) == ["start A"]
    button(second, "Save changes").click()
    expect(second.get_by_role("article")).to_have_text([re.compile("start B")])
    assert [(one.note, one.reward) for one in episodes.find(journal, Selection())] == [("start B", 0.5)]


def test_an_unsaved_edit_is_pointed_out_after_a_reload(journal, server, visit):
    episodes.save(journal, Episode(dt.date(2024, 5, 1), 1, "start"))
    page = visit(f"{server.url}/journal")
    button(page, "Edit").click()
    type_more(page, " and more")
    page.reload()
    expect(page.get_by_text("You were editing this")).to_be_visible()
    button(page, "Edit").click()
    expect(note(page)).to_have_value("start and more")
    button(page, "Cancel").click()
    expect(page.get_by_role("article")).to_be_visible()
    settle(page)
    expect(page.get_by_text("You were editing this")).to_have_count(0)
    assert notes(journal) == ["start"]

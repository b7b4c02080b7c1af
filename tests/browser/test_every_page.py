"""Every tab of every page, on awkward journals and under axe-core."""

import datetime as dt
import random

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from journal.model.episode import Action, Episode
from journal.services import demo_content, settings
from journal.store import episodes
from journal.store.database import writing
from tests.browser.app import DESKTOP, PAGES, PHONE, go, settle, tab


def views(page):
    """Open each tab of each page in turn."""
    for name in PAGES:
        go(page, name.title() or "Today")
        # Patterns and Guide have pills in place of tabs.
        group, role = ("radiogroup", "radio") if name in ("patterns", "guide") else ("tablist", "tab")
        tabs = page.get_by_role(group).first.get_by_role(role)
        yield name
        for place in range(1, tabs.count()):
            tabs.nth(place).click()
            expect(tabs.nth(place)).to_have_attribute("aria-selected" if role == "tab" else "aria-checked", "true")
            settle(page)
            yield f"{name}/{tabs.nth(place).inner_text()}"


def diary(today, days, rewards, habits, most):
    chance = random.Random(days)
    names = [f"Habit {number}" for number in range(habits)]
    return [
        Episode(
            today - dt.timedelta(ago), chance.choice(rewards), "Words.", tuple(map(Action, chance.sample(names, most)))
        )
        for ago in range(days)
    ]


@pytest.mark.parametrize(
    "shape",
    [(0, [0], 0, 0), (1, [1], 1, 1), (60, [None], 5, 2), (60, [1], 5, 2), (70, [-2, -1, 0, 1, 2], 300, 25)],
    ids=["nothing", "one episode", "unrated", "constant", "300 habits"],
)
def test_no_failure_and_no_empty_chart(journal, server, visit, shape):
    with writing(journal) as db:
        episodes.put(db, diary(settings.today(journal), *shape))
    page = visit(server.url)
    for view in views(page):
        assert page.get_by_role("alert").all_inner_texts() == [], view
        for chart in page.get_by_test_id("stVegaLiteChart").all():
            expect(chart.locator(".role-mark > *").first, view).to_be_attached()
        assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth"), view


@pytest.mark.parametrize(("scheme", "viewport"), [("light", PHONE), ("dark", DESKTOP)], ids=["light", "dark"])
def test_axe_finds_nothing_serious(journal, server, visit, scheme, viewport):
    page = visit(server.url, color_scheme=scheme, viewport=viewport)
    found = serious(page, "first run")
    demo_content.fill(journal, settings.today(journal))
    page.reload()
    page.get_by_text("State, amounts").click()
    page.get_by_role("radio", name="Steady").click()
    for view in views(page):
        found += serious(page, view)
    go(page, "Journal")
    tab(page, "Month")
    page.locator(".days button[class*=level]").first.click()
    expect(page.get_by_role("dialog").get_by_role("article")).to_be_visible()
    settle(page)
    found += serious(page, "an open day")
    assert not found, "\n".join(found)


def serious(page, view):
    violations = Axe().run(page).response["violations"]
    return [
        f"{view}: {violation['id']}: {node['html'][:150]} {node['failureSummary'][-200:]}"
        for violation in violations
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"][:2]
    ]

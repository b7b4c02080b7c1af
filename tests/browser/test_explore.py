import pytest
from playwright.sync_api import expect

from journal.model.episode import Selection
from journal.model.habit import Habit
from journal.services import episodes, habits, settings
from journal.services.explore import experiments
from journal.ui.habits.parts import ONE_HABIT
from tests.browser.app import button, go, pill, settle, tab
from tests.episodes import episode, store
from tests.explore.diaries import life

ODD = "Bells *and* $2$ :smile: <b>too</b> ![x](/nowhere.png)"


@pytest.fixture
def today(journal):
    today = settings.today(journal)
    habits.add(journal, [Habit("Sketching", fair_game=False)])
    store(journal, *life(120, {"Tea": (1, 0), "Sketching": (lambda age: 0.4 * (age > 30), 1)}, today))
    return today


def press(page, name):
    button(page, name, exact=False).first.click()
    settle(page)


def test_add_an_idea_accept_it_and_log_it_in_one_tap(journal, today, server, visit):
    page = visit(f"{server.url}/explore")
    expect(page.locator(".explore-gauge")).to_contain_text("You explored on 0 of 27 recent days")
    page.get_by_text("Which of your habits may be suggested? (1)").click()
    settle(page)
    pill(page, "Sketching").click()
    expect(pill(page, "Sketching")).to_have_attribute("aria-pressed", "true")
    press(page, "These may be suggested")
    expect(page.locator(".explore-card").first).to_contain_text("Worth coming back toSketching")
    press(page, "Not now")

    tab(page, "Ideas")
    page.get_by_text("Your own ideas").click()
    page.get_by_label("A short name").fill(ODD)
    page.get_by_label("What exactly").fill("At the old church.")
    press(page, "Add the idea")
    expect(page.locator(".explore-card .name").first).to_have_text(ODD)
    pill(page, "Outdoors").click()
    expect(page.get_by_text("14 ideas that you have not tried")).to_be_visible()
    pill(page, "Outdoors").click()
    expect(page.locator(".explore-card").first).to_contain_text("At the old church.")
    press(page, "I'll try it")

    go(page, "Today")
    press(page, "Next note")  # past the invitation to replay
    button(page, "I did it", exact=False).dblclick()
    expect(page.locator(".episode .chips")).to_have_text(ODD)
    expect(page.locator(".explore-line")).to_contain_text("Exploring on 4% of days")
    assert episodes.count(journal, Selection(days=(today,))) == 1

    go(page, "Explore")
    tab(page, "Meter")
    expect(page.locator(".explore-days")).to_contain_text(f"Today{ODD} (first time)")
    page.get_by_role("slider", name="Days on which to explore").press("End")
    expect(page.locator(".explore-gauge")).to_contain_text("Target 100%")


def test_find_out_from_a_habit_follow_the_schedule_and_stop(journal, today, server, visit):
    store(journal, *(episode(age, None, ODD, today=today) for age in (3, 9, 14, 20)))
    page = visit(f"{server.url}/habits")
    tab(page, ONE_HABIT)
    page.get_by_role("combobox").first.fill("Bells")
    page.get_by_role("option", name="Bells").click()
    settle(page)
    press(page, "Find out with an experiment")
    expect(page.get_by_text("80% chance of a clear answer")).to_be_visible()
    assert page.url == f"{server.url}/explore"
    page.get_by_text("By the next day").click()
    expect(page.get_by_text("for 3 days at a time")).to_be_visible()
    press(page, "Draw my schedule")
    expect(page.locator(".explore-schedule")).to_be_visible()

    drawn = experiments.current(journal, today)
    assert (drawn.habit, drawn.block) == (ODD, 3)
    go(page, "Today")
    expect(page.locator(".explore-card .name")).to_have_text(
        f"{'Do' if drawn.assigned(today) else 'Skip'} today: {ODD}"
    )

    go(page, "Explore")
    tab(page, "Experiments")
    press(page, "Stop early")
    press(page, "Stop the experiment")
    expect(button(page, "Draw my schedule")).to_be_visible()
    assert experiments.current(journal, today) is None

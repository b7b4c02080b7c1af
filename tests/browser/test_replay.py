import pytest
from playwright.sync_api import expect

from journal.services import episodes, settings
from journal.services.replay import answers, following
from tests.browser.app import settle
from tests.episodes import episode, store
from tests.replay.diaries import calm

WORDS = "Slow *morning*, $2$ coffees :smile: <b>and</b> ![x](/nowhere.png)"


@pytest.fixture
def surprise(journal):
    today = settings.today(journal)
    planted = episode(3, -2, "Walk", note="Soaked to the skin.", today=today)
    store(journal, planted, *calm(40, without=[3], today=today))
    return planted


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).first.click()
    settle(page)


def choose(page, label, option):
    box = page.get_by_role("combobox", name=label, exact=True)
    box.scroll_into_view_if_needed()
    settle(page)  # a list that is opened while the page is still scrolling closes again
    box.click()
    box.fill(option)
    page.get_by_role("option", name=option).click()
    settle(page)


def test_replay_rate_again_learn_a_lesson_and_meet_it_on_today(journal, surprise, server, visit):
    page = visit(server.url)
    page.get_by_role("link", name="Replay an episode").click()
    expect(page.get_by_text("1 of 3")).to_be_visible()
    press(page, "Skip")  # the painful card lies between two easier ones
    expect(page.get_by_text("Soaked to the skin.")).to_be_visible()
    expect(page.locator(".replay-facts")).to_contain_text("−2.0 Awful")

    question = page.locator("[class*=st-key-question-] label").inner_text()
    page.get_by_placeholder("A sentence is plenty.").fill(WORDS)
    page.reload()
    expect(page.get_by_placeholder("A sentence is plenty.")).to_have_value(WORDS)
    settle(page)
    assert page.locator("[class*=st-key-question-] label").inner_text() == question

    page.get_by_role("radio", name="Good").click()
    page.get_by_text("Turn it into a lesson").click()
    page.get_by_role("textbox", name="I will").fill("take a coat")
    press(page, "Save")
    expect(page.get_by_text("A lesson needs both halves")).to_be_visible()
    choose(page, "When…", "my day includes “Walk”")
    page.get_by_role("button", name="Save", exact=True).dblclick()
    expect(page.get_by_text("At first: awful. With hindsight: good.")).to_be_visible()
    expect(page.get_by_role("row", name="Walk")).to_be_visible()
    before, now = map(float, page.get_by_role("row", name="Walk").get_by_role("cell").all_inner_texts()[:2])
    assert now > before
    stored = episodes.get(journal, surprise.id)
    assert (stored.reward, stored.hindsight) == (-2, 1)
    assert [one.text for one in answers.reflections(journal, [surprise.id])[surprise.id]] == [WORDS]

    press(page, "Mute")
    expect(page.get_by_text("That is all for today")).to_be_visible()
    expect(page.locator(".written .words")).to_have_text(WORDS)

    lesson = "When my day includes “Walk”, I will take a coat."
    page.goto(server.url)
    settle(page)
    expect(page.get_by_text(lesson)).to_have_count(0)
    page.get_by_role("button", name="Walk").first.click()
    press(page, "Save")
    expect(page.get_by_text(lesson)).to_be_visible()
    press(page, "I did")
    expect(page.get_by_text(lesson)).to_have_count(0)

    page.goto(f"{server.url}/replay")
    press(page, "Lessons", "tab")
    expect(page.get_by_text("You followed it on 1 of 1 day.")).to_be_visible()
    press(page, "Reword")
    page.get_by_role("textbox", name="I will").first.fill("I will take a hat")
    press(page, "Save changes")
    expect(page.get_by_text("I will take a hat.")).to_be_visible()
    press(page, "Retire")
    (record,) = following.track_records(journal, settings.today(journal))
    assert (record.lesson.action, record.times(True)) == ("take a hat", 1)
    assert record.lesson.retired_on


def test_writing_in_a_review_and_in_the_journal_is_found_and_edited(journal, surprise, server, visit):
    page = visit(f"{server.url}/replay")
    press(page, "Reviews", "tab")
    expect(page.get_by_text("Best moments")).to_be_visible()
    page.get_by_role("textbox", name="What from this week").fill("A week of drizzle.")
    page.get_by_role("button", name="Save review").dblclick()
    expect(page.locator(".written .words")).to_have_text("A week of drizzle.")
    expect(page.get_by_role("textbox", name="What from this week")).to_have_value("")

    page.goto(f"{server.url}/journal")
    settle(page)
    card = page.locator(f".st-key-episode-{surprise.id}")
    card.get_by_role("button", name="Reflect").click()
    card.get_by_placeholder("A sentence is plenty.").fill("Only rain.")
    press(page, "Save reflection")
    card.get_by_role("button", name="Edit reflection").click()
    card.get_by_role("textbox", name="Your reflection").fill("Only drizzle, really.")
    press(page, "Save changes")

    page.get_by_label("Search").first.fill("DRIZZLE")
    page.keyboard.press("Enter")
    expect(page.locator("article.episode")).to_have_count(1)
    assert sorted(page.locator(".written .words").all_inner_texts()) == ["A week of drizzle.", "Only drizzle, really."]

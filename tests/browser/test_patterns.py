import datetime as dt

from playwright.sync_api import expect

from journal.services import goals, habits
from tests.browser.app import button, settle
from tests.patterns.diaries import Life, rounded

ODD = "<b>$x$</b> ![](a.png)"


def choose(page, name, role="radio"):
    page.get_by_role(role, name=name, exact=True).click()
    settle(page)


def a_life(journal):
    life = Life(1, days=200, habits=5, last=dt.date.today())
    life.names[:3] = ODD, "Rain", "Cooking"
    life.log_states()
    cooking = life.choose(2, 0.4)
    life.mood += 1.2 * life.choose(0, 0.1) - life.choose(1, 0.3) + cooking
    life.rate_goal("Health", life.another_mood() + 1.5 * life.done[:, 0])
    life.store(journal, people={"Sam": rounded(life.another_mood() + cooking)})
    habits.change(journal, "Rain", kind="circumstance")


def test_naming_and_weighing_goals(journal, server, visit):
    page = visit(f"{server.url}/patterns")
    button(page, "Health", exact=False).click()
    settle(page)
    page.get_by_label("A goal of your own").fill(ODD)
    button(page, "Add").click()
    expect(page.get_by_role("slider")).to_have_count(3)
    settle(page)
    page.get_by_role("slider", name="Health").press("End")
    settle(page)
    button(page, "Save weights").click()
    expect(page.get_by_text("re-valued")).to_be_visible()
    assert [(goal.name, goal.weight) for goal in goals.everything(journal)] == [("Health", 10), (ODD, 1)]


def test_every_part_on_a_phone(journal, server, visit):
    a_life(journal)
    page = visit(f"{server.url}/patterns")
    chart, said = page.get_by_test_id("stVegaLiteChart").first, page.get_by_role("status")
    expect(chart).to_contain_text("Health")
    choose(page, "Habits", "tab")
    expect(page.get_by_role("row", name=ODD)).to_contain_text("▲")

    choose(page, "Cues")
    monday, tuesday = (chart.get_by_text(day, exact=True).bounding_box() for day in ("Monday", "Tuesday"))
    assert tuesday["y"] > monday["y"] + monday["height"]
    choose(page, "Circumstances", "tab")
    expect(said.filter(has_text="Rain")).to_be_visible()

    choose(page, "Choices")
    expect(said.filter(has_text=f"Valuable but neglected: {ODD}")).to_be_visible()
    expect(chart).to_contain_text(ODD)

    choose(page, "People")
    expect(said.filter(has_text="Cooking stands out as good for you both")).to_be_visible()

    choose(page, "Plan")
    page.get_by_role("combobox").click()
    page.get_by_role("option", name="Cooking").click()
    page.keyboard.press("Escape")
    settle(page)
    page.get_by_role("slider").press("End")
    expect(said.filter(has_text="With this plan")).to_contain_text("That is +0.")
    expect(said.filter(has_text="band held")).to_be_visible()
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")


def test_the_guide_from_start_to_end(journal, server, visit):
    a_life(journal)
    page = visit(f"{server.url}/guide")
    expect(page.get_by_text("For you:")).to_have_count(6)
    page.get_by_role("link", name="See what works from a low start").click()
    expect(page.get_by_role("tab", name="States")).to_have_attribute("aria-selected", "true")

    page = visit(f"{server.url}/guide")
    for following in ("Now and later", "Cats and dogs", "For life", "One update", "Four learners"):
        button(page, f"Next: {following}").click()
        settle(page)
        expect(page.get_by_role("heading", name="Guide")).to_be_in_viewport()
    dial, fixed = (page.get_by_role("row", name=name) for name in ("TD(λ)", "Monte Carlo"))
    before = dial.text_content(), fixed.text_content()
    page.get_by_role("slider").press("End")
    expect(dial).not_to_have_text(before[0])
    expect(fixed).to_have_text(before[1])

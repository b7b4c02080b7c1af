"""Logging on Today, as on a phone."""

import datetime as dt
import io
import sys
from zoneinfo import ZoneInfo

from PIL import Image
from playwright.sync_api import expect

from journal.model.episode import Action, Episode, Rating, Selection
from journal.model.habit import Habit
from journal.model.replay import Lesson
from journal.services import episodes, habits, settings
from journal.services.replay import lessons
from tests.browser.app import ROOT, Server, button, face, go, pill, settle
from tests.waiting import until

STUCK_LEARNER = """
import threading
from journal.cli import main
from journal.services import learning
learning.fit = lambda *_: (print("stuck", flush=True), threading.Event().wait())
main()
"""
SLOW_EXPLORE = """
import os, time
from journal.cli import main
from journal.services.explore import suggestions
def last_step(journal):
    while os.path.exists(__file__):
        time.sleep(0.05)
    print("finished", flush=True)
    return []
suggestions.awaiting_consent = last_step
main()
"""
# Press Save, and again the moment that each answer has redrawn any of the page.
HAMMER = """() => new Promise(done => {
    const press = () => document.querySelector('.st-key-save-bar-today button').click();
    const watcher = new MutationObserver(press);
    watcher.observe(document.querySelector('[data-testid=stApp]'), {childList: true, subtree: true});
    press();
    setTimeout(() => done(watcher.disconnect()), 1500);
})"""


def stored(journal):
    return episodes.find(journal, Selection())


def save(page):
    button(page, "Save").click()
    expect(page.get_by_role("status").filter(has_text="Saved")).to_be_visible()
    settle(page)


def test_first_run_then_a_usual_day_with_a_double_tap(journal, server, visit):
    page = visit(server.url, has_touch=True)
    for name in ("Walk", "Friends"):
        pill(page, name).tap()
    button(page, "Start my journal").tap()
    targets = [face(page, "Good"), pill(page, "Walk"), button(page, "Save")]
    expect(targets[0]).to_be_visible()
    settle(page)
    for target in targets:
        expect(target).to_be_in_viewport(ratio=1)
        assert min(target.bounding_box()[side] for side in ("width", "height")) >= 44
    targets[0].tap()
    targets[1].tap()
    targets[2].dblclick(delay=30)
    expect(page.get_by_role("article")).to_contain_text("Walk")
    settle(page)
    assert [(one.reward, one.state, one.actions) for one in stored(journal)] == [(1, None, (Action("Walk"),))]
    expect(page.get_by_role("alert")).to_have_count(0)
    expect(face(page, "Good")).not_to_be_checked()

    button(page, "Delete").tap()
    expect(page.get_by_role("article")).to_have_count(0)
    settle(page)  # the page is drawn again when the learner is done
    button(page, "Undo").tap()
    expect(page.get_by_role("article")).to_have_count(1)


def test_hammering_save_stores_one_episode_and_the_same_taps_again_store_another(journal, server, visit):
    habits.add(journal, [Habit("Walk")])
    page = visit(server.url)
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
    for count in (1, 2, 3):
        face(page, "Good").click()
        pill(page, "Walk").click()
        page.evaluate(HAMMER)
        expect(face(page, "Good")).not_to_be_checked()
        settle(page)
        assert [(one.reward, one.actions) for one in stored(journal)] == [(1, (Action("Walk"),))] * count


def test_saving_does_not_wait_for_the_learner(journal, visit, tmp_path):
    settings.change(journal, welcomed=True)
    program = tmp_path / "stuck.py"
    program.write_text(STUCK_LEARNER)
    with Server(journal.home, program=(sys.executable, program), env={"PYTHONPATH": str(ROOT)}) as server:
        page = visit(server.url, wait=False)
        until(lambda: "stuck" in server.log.read_text())
        for count in (1, 2):
            face(page, "Good").click()
            button(page, "Save").click()
            expect(page.get_by_role("article")).to_have_count(count)
            expect(face(page, "Good")).not_to_be_checked()
        expect(page.get_by_text("Learning from your journal")).to_be_visible()


def test_a_typed_habit_is_saved_without_enter_and_a_slip_is_only_suggested(journal, server, visit):
    habits.add(journal, [Habit("Meditation")])
    page = visit(server.url)
    page.get_by_label("Add a habit").fill("Meditaton")
    button(page, "Save").click(delay=300)
    expect(page.get_by_role("article")).to_contain_text("Not rated")
    assert stored(journal)[0].actions == (Action("Meditaton"),)
    settle(page)  # so that nothing but the merge draws the page again
    button(page, "Merge them", exact=False).click()
    expect(page.get_by_role("article")).to_contain_text("Meditation")
    expect(pill(page, "Meditaton")).to_have_count(0)
    expect(button(page, "Merge them", exact=False)).to_have_count(0)

    page.get_by_label("Add a habit").fill("meditate")
    page.keyboard.press("Enter")
    button(page, "Did you mean Meditation", exact=False).click()
    settle(page)
    button(page, "Save").click()
    expect(page.get_by_role("article")).to_have_count(2)
    assert [habit.name for habit in habits.everything(journal)] == ["Meditation"]


def test_details_and_a_sideways_photo_on_an_earlier_day(journal, server, visit):
    habits.add(journal, [Habit("Coffee", unit="cups")])
    sideways, exif = io.BytesIO(), Image.Exif()
    exif[0x0112] = 6
    Image.new("RGB", (3000, 1500), "teal").save(sideways, "JPEG", exif=exif)
    page = visit(server.url)
    pill(page, "Coffee").click()
    page.get_by_text("State, amounts").click()
    page.get_by_role("radio", name="Low", exact=True).click()
    page.get_by_role("spinbutton", name="Coffee").fill("2.5")
    page.get_by_role("spinbutton", name="year").click()
    page.keyboard.type("20200229")
    page.keyboard.press("Escape")
    page.get_by_label("Add a person").fill("Zoë")
    page.keyboard.press("Enter")
    page.get_by_role("radiogroup", name="How was it for Zoë").get_by_role("radio", name="Great").click()
    page.locator("input[type=file]").set_input_files(
        {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": sideways.getvalue()}
    )
    expect(page.get_by_text("a.jpg")).to_be_visible()
    settle(page)
    button(page, "Save for Saturday 29 February 2020").click()
    expect(page.get_by_text("Saved for Saturday 29 February 2020")).to_be_visible()
    (episode,) = stored(journal)
    assert (episode.day, episode.time, episode.state) == (dt.date(2020, 2, 29), None, -1)
    assert (episode.actions, episode.people) == ((Action("Coffee", 2.5),), (Rating("Zoë", 2),))
    assert Image.open(io.BytesIO(episodes.photo(journal, episode.photos[0]).data)).size == (1024, 2048)

    page = visit(f"{server.url}/journal")
    expect(page.get_by_alt_text("Photo 1")).to_have_js_property("naturalHeight", 640)


def test_today_is_the_browsers_and_an_edit_elsewhere_keeps_the_day(journal, server, visit):
    zones = "Pacific/Kiritimati", "Pacific/Pago_Pago"  # 25 hours apart
    settings.change(journal, welcomed=True)
    page = visit(server.url, timezone_id=zones[0])
    face(page, "Poor").click()
    save(page)
    (first,) = stored(journal)
    local = first.created_at.astimezone(ZoneInfo(zones[0]))
    assert (first.day, first.zone) == ((local - dt.timedelta(hours=4)).date(), zones[0])

    page = visit(f"{server.url}/journal", timezone_id=zones[1])
    button(page, "Edit").click()
    face(page, "Great").click()
    page.get_by_text("State, amounts").click()
    settle(page)
    button(page, "Save", exact=False).click()
    expect(page.get_by_role("article")).to_contain_text("Great")
    (edited,) = stored(journal)
    assert (edited.day, edited.time, edited.zone, edited.reward) == (first.day, first.time, first.zone, 2)


def test_the_surprise_is_told_after_saving_among_115_habits(journal, server, visit):
    habits.add(journal, [Habit(f"Habit {number}", f"Group {number % 5}") for number in range(115)])
    today = settings.today(journal)
    for ago in range(1, 30):
        episodes.save(journal, Episode(today - dt.timedelta(ago), -(ago % 2), actions=(Action("Habit 77"),)))
    page = visit(server.url)
    expect(page.get_by_label("What did you do?").get_by_role("button").first).to_have_text("Habit 77")
    face(page, "Great").click()
    page.get_by_text("More habits (103)").click()
    page.get_by_label("Group 4").get_by_role("button", name="Habit 99").click()
    save(page)
    expect(page.get_by_text("Much better than expected")).to_be_in_viewport()
    assert stored(journal)[0].actions == (Action("Habit 99"),)


def test_one_note_at_a_time_and_a_lesson_comes_up_on_the_tick(journal, server, visit):
    today = settings.today(journal)
    episodes.save(journal, Episode(today - dt.timedelta(1), 1, "Yesterday.", (Action("Coffee"),)))
    lessons.add(journal, Lesson("drink water too", today, habit="Coffee"))
    page = visit(server.url)
    note = page.locator(".st-key-note")
    expect(note).to_contain_text("Replay an episode")
    pill(page, "Coffee").click()
    expect(note).to_contain_text("drink water too")
    expect(page.get_by_text("Replay an episode")).to_have_count(0)
    button(page, "Next note", exact=False).click()
    expect(note).to_contain_text("Replay an episode")
    expect(page.get_by_text("drink water too")).to_have_count(0)


def test_a_slow_page_that_was_left_does_not_disable_save(journal, visit, tmp_path):
    settings.change(journal, welcomed=True)
    program = tmp_path / "slow.py"
    program.write_text(SLOW_EXPLORE)
    with Server(journal.home, program=(sys.executable, program), env={"PYTHONPATH": str(ROOT)}) as server:
        page = visit(f"{server.url}/explore", wait=False)
        expect(page.get_by_text("Something new")).to_be_visible()
        go(page, "Today")
        program.unlink()
        until(lambda: "finished" in server.log.read_text())
        face(page, "Good").click()
        save(page)

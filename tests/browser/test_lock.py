"""The lock, backups and recovery, as someone using the app meets them."""

import json
import ssl
import urllib.request

from playwright.sync_api import expect

from journal.model.journal import Journal
from journal.services import backups, certificates, lock, passphrase, settings
from tests.browser.app import Server, button, go, settle, tab
from tests.browser.probes import status, websocket_opens
from tests.vault.diaries import SECRET, encrypt, garble, holding, notes, photo, write
from tests.waiting import until

STORAGE = "JSON.stringify([{...localStorage}, {...sessionStorage}])"


def note(page):
    return page.get_by_role("textbox", name="Note")


def expect_locked(page):
    expect(page.get_by_role("heading", name="Your journal is locked")).to_be_visible()


def unlock(page, secret=SECRET):
    expect_locked(page)
    page.get_by_label("Passphrase").fill(secret)
    page.keyboard.press("Enter")
    page.wait_for_url(lambda url: "/unlock" not in url)
    settle(page)


def test_from_first_run_to_locking_recovering_and_removing(journal, server, visit):
    page = visit(server.url)
    stranger = visit(server.url)
    for typed in ("given up halfway", SECRET):
        settle(page)
        page.keyboard.press("Escape")
        button(page, "Set a passphrase", exact=False).click()
        expect(page.get_by_text("Step 1 of 2")).to_be_visible()
        page.get_by_label("New passphrase", exact=True).fill(typed)
        page.get_by_label("The same again", exact=True).fill(typed)
        button(page, "Next").click()
        recovery_key = page.locator(".recovery-key").text_content()
    expect(page.get_by_role("dialog")).to_contain_text("your journal is lost")
    button(page, "I have kept it", exact=False).click()
    expect(page.get_by_text("Your journal has a passphrase")).to_be_visible()
    expect_locked(stranger)

    button(page, "Skip").click()
    other_tab = visit(f"{server.url}/habits", page.context)
    page.bring_to_front()
    note(page).fill("unspeakable")
    page.locator(".st-key-nav").get_by_role("button").click()
    button(page, "Lock now", exact=False).click()
    expect_locked(page)
    expect_locked(other_tab)
    assert "hindsight-draft" not in page.evaluate(STORAGE)
    assert holding("unspeakable", journal.home.parent) == []

    page.get_by_label("Passphrase").fill("wrong")
    button(page, "Unlock").click()
    expect(page.get_by_role("alert")).to_contain_text("not this journal's passphrase")
    unlock(page, recovery_key)
    expect(note(page)).to_have_value("unspeakable")
    other_tab.reload()
    expect(other_tab).to_have_url(f"{server.url}/habits")

    go(page, "Settings")
    tab(page, "Privacy")
    button(page, "Change passphrase").click()
    page.get_by_label("Current passphrase, or recovery key", exact=True).fill(recovery_key)
    page.get_by_label("New passphrase", exact=True).fill("something new")
    page.get_by_label("The same again", exact=True).fill("something new")
    button(page, "Change it").click()
    expect(page.get_by_text("The passphrase is changed")).to_be_visible()
    button(page, "Remove passphrase").click()
    page.get_by_label("Current passphrase, or recovery key", exact=True).fill("something new")
    button(page, "Remove it").click()
    expect(page.get_by_text("Your journal is not encrypted")).to_be_visible()
    assert holding("unspeakable", journal.home)


def test_the_lock_covers_every_way_in(journal, server, visit):
    episode = write(journal, "unspeakable", photo("holiday"), day=settings.today(journal))
    encrypt(journal)
    page = visit(f"{server.url}/data", wait=False)
    unlock(page)
    expect(page).to_have_url(f"{server.url}/data")
    tab(page, "Export")
    with page.expect_download() as download:
        page.get_by_test_id("stDownloadButton").get_by_role("button").first.click()
    ways_in = [download.value.url, f"{server.url}/_stcore/metrics"]
    ways_in.append(f"{server.url}/photos/{journal.tag}/{episode.photos[0]}")
    draft = json.dumps({"box": "a", "topic": "b", "keystroke": 1, "text": "c"})
    cookie = "; ".join(f"{one['name']}={one['value']}" for one in page.context.cookies())

    def answers(**headers):
        put = status(f"{server.url}/drafts/{journal.tag}", "PUT", draft, Origin=server.url, **headers)
        return [*(status(url, **headers) for url in ways_in), put, websocket_opens(server, server.url, **headers)]

    assert answers(Cookie=cookie) == [200, 200, 200, 204, True]
    assert answers() == [403, 403, 403, 403, False]
    assert status(f"{server.url}/lock/now", "POST", Origin=server.url, Cookie=cookie) == 204
    assert answers(Cookie=cookie) == [403, 403, 403, 403, False]
    unlock(page)
    assert page.request.get(download.value.url).status == 404  # it went with the session


def test_text_typed_while_the_server_is_down_is_neither_lost_nor_readable(journal, server, visit):
    settings.change(journal, welcomed=True)
    encrypt(journal)
    page = visit(server.url, wait=False)
    unlock(page)
    page.route("**/drafts/*", lambda route: route.abort())
    note(page).fill("unspeakable ✓")
    page.wait_for_function(f"{STORAGE}.includes('hindsight-draft')")
    assert "unspeakable" not in page.evaluate(STORAGE)
    server.kill()
    encrypt(passphrase.unlock(journal.home, SECRET), "changed meanwhile")
    server.start()
    expect_locked(page)
    assert "unspeakable" not in page.evaluate(STORAGE)
    page.unroute("**/drafts/*")
    unlock(page, "changed meanwhile")
    expect(note(page)).to_have_value("unspeakable ✓")
    page.wait_for_function(f"!{STORAGE}.includes('hindsight-draft')")


def test_an_idle_tab_locks_itself_and_keeps_its_draft(journal, server, visit):
    settings.change(journal, welcomed=True)
    journal = encrypt(journal)
    page = visit(server.url, wait=False)
    unlock(page)
    note(page).fill("half a thought")
    write(journal, "one")
    lock.set_idle_minutes(journal, 0.05)
    expect_locked(page)
    until(lambda: [backup.why for backup in backups.listed(journal)] == ["automatic"])
    lock.set_idle_minutes(journal, 15)
    unlock(page)
    expect(note(page)).to_have_value("half a thought")


def test_restoring_undoing_rescuing_and_erasing(journal, server, visit):
    write(journal, "one")
    backups.make(journal)
    write(journal, "two")
    page = visit(f"{server.url}/data")
    tab(page, "Backups")
    page.get_by_text("Made by you").click()
    settle(page)
    backups.make(journal, "automatic")  # it appears above the chosen one
    for start, told, left in (("Restore this backup…", "would go", 1), ("Undo the last", "would come back", 2)):
        button(page, start, exact=False).click()
        expect(page.get_by_role("dialog")).to_contain_text(f"1 episode (1 May 2024) {told}")
        button(page, "Restore").click()
        expect(page.get_by_role("dialog")).to_be_hidden()
        settle(page)
        assert len(notes(journal)) == left

    page.goto("about:blank")
    garble(journal.path)
    page.goto(f"{server.url}/data")
    expect(page.get_by_role("heading", name="Your journal cannot be opened")).to_be_visible()
    button(page, "Restore this backup…").click()
    button(page, "Restore").click()
    expect(page.get_by_role("heading", name="Data")).to_be_visible()
    assert (notes(journal), len(list(journal.aside_folder.glob("*.db")))) == (["one", "two"], 1)

    other_tab = visit(f"{server.url}/journal", page.context)
    page.bring_to_front()
    tab(page, "Backups")
    page.get_by_text("Erase everything", exact=True).click()
    page.get_by_label("to confirm").fill("erase")
    button(page, "Erase everything for good").click()
    for shown in (page, other_tab):
        expect(shown.get_by_role("heading", name="Welcome to Hindsight")).to_be_visible()
    assert holding("Walk", journal.home) == []


def test_a_second_folder_brings_an_encrypted_journal_to_a_new_computer(journal, server, visit, tmp_path):
    old = Journal(tmp_path / "old")
    write(old, "unspeakable")
    (stick := tmp_path / "stick").mkdir()
    backups.set_second_folder(old, str(stick))
    backups.make(encrypt(old))
    page = visit(f"{server.url}/data")
    tab(page, "Backups")
    page.get_by_text("Restore from another computer").click()
    for label, typed in (("A folder of backups", str(stick)), ("Its passphrase or recovery key", SECRET)):
        page.get_by_label(label).fill(typed)
        page.keyboard.press("Enter")
    button(page, "Restore this backup…").click()
    expect(page.get_by_role("dialog")).to_contain_text("take on this backup's passphrase")
    button(page, "Restore").click()
    expect(page.get_by_text("The backup is restored")).to_be_visible()
    page.get_by_label("The folder's full path").fill(str(stick))
    button(page, "Copy backups there").click()
    expect(page.get_by_text("Each backup is also copied")).to_be_visible()
    assert (len(list(stick.iterdir())), holding("unspeakable", stick), holding("unspeakable", journal.home)) == (
        2,
        [],
        [],
    )
    settle(page)
    page.get_by_text("Made by you").first.click()
    settle(page)
    button(page, "Delete this backup…").click()
    button(page, "Delete it").click()
    expect(page.get_by_text("The backup is deleted")).to_be_visible()
    assert list(backups.second_folder(journal).glob("*-manual.db")) == []

    page.goto(f"{server.url}/settings")
    tab(page, "Privacy")
    button(page, "New recovery key").click()
    page.get_by_label("Current passphrase, or recovery key", exact=True).fill(SECRET)
    keys = (journal.home / "keys.json").read_text()
    button(page, "Next").click()
    recovery_key = page.locator(".recovery-key").text_content()
    assert (journal.home / "keys.json").read_text() == keys  # a stray tap that closes the dialog costs nothing
    button(page, "I have kept it", exact=False).click()
    expect(page.get_by_text("has replaced the old one")).to_be_visible()
    assert notes(passphrase.unlock(journal.home, recovery_key)) == ["unspeakable"]


def test_a_phone_gets_https_a_code_and_an_icon(journal, visit):
    encrypt(journal)
    with Server(journal.home, "serve", "--phone", "--host", "localhost") as server:
        url = f"https://localhost:{server.port}"
        trusting = ssl.create_default_context(
            cadata=certificates.authority(certificates.generated(journal, "localhost"))
        )
        trusting.verify_flags |= ssl.VERIFY_X509_STRICT
        with urllib.request.urlopen(f"{url}/app.webmanifest", context=trusting) as answer:
            icons = json.load(answer)["icons"]
        page = visit(f"{url}/settings", wait=False, ignore_https_errors=True)
        unlock(page)
        tab(page, "Privacy")
        expect(page.get_by_role("img", name="QR code")).to_be_visible()
        expect(page.locator("link[rel=manifest]")).to_have_attribute("href", "/app.webmanifest")
        assert {page.request.get(url + icon["src"]).headers["content-type"] for icon in icons} == {"image/png"}
        (cookie,) = (one for one in page.context.cookies() if one["name"].startswith("hindsight"))
        assert (cookie["secure"], cookie["httpOnly"], cookie["sameSite"]) == (True, True, "Strict")
    assert url in server.log.read_text()

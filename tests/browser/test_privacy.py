"""Nothing leaves the app's origin, nobody else gets in, and no diary text is left lying about."""

import io
import random
import sys

import pytest
from PIL import Image
from playwright.sync_api import expect

from journal.services import demo_content, episodes, settings
from tests.browser.app import Server, button, go, settle
from tests.browser.probes import status, websocket_opens
from tests.browser.test_every_page import views
from tests.vault.diaries import encrypt, write


def test_no_request_leaves_the_origin_and_no_text_reaches_an_address_or_the_log(journal, server, visit):
    today = settings.today(journal)
    demo_content.fill(journal, today)
    elsewhere = f"http://127.0.0.1:{server.port}"  # another origin, though the same server
    bait = f"unspeakable ![x]({elsewhere}/a) <img src={elsewhere}/b>"
    episodes.change(journal, write(journal, bait, day=today, did=f"![unspeakable]({elsewhere}/c)").id, starred=True)
    page = visit("about:blank", wait=False)
    addresses, blocked = [], []
    page.on("request", lambda request: addresses.append(request.url))
    page.on("websocket", lambda socket: addresses.append(socket.url.replace("ws", "http", 1)))
    page.on("framenavigated", lambda frame: addresses.append(frame.url))
    page.expose_function("reportBlocked", lambda address: blocked.append(address))
    page.add_init_script("addEventListener('securitypolicyviolation', event => reportBlocked(event.blockedURI))")
    page.goto(server.url)
    settle(page)
    assert len(list(views(page))) > 20
    go(page, "Journal")
    page.get_by_label("Search").first.fill("unspeakable")
    page.keyboard.press("Enter")
    expect(page.get_by_role("article")).to_have_count(1)
    assert [one for one in addresses if not one.removeprefix("blob:").startswith((f"{server.url}/", "data:"))] == []
    assert [one for one in blocked if "//" in one] == []  # the policy is a backstop, which no page should need
    kept = page.evaluate("JSON.stringify([{...localStorage}, {...sessionStorage}, document.cookie, document.title])")
    assert "unspeakable" not in " ".join((*addresses, kept, server.log.read_text()))


@pytest.mark.parametrize("launcher", ["journal", "streamlit"])
def test_host_and_origin_are_checked_however_it_is_started(journal, launcher):
    server = Server(journal.home)
    if launcher == "streamlit":
        flags = [f"--server.port={server.port}", "--server.headless=true"]
        server.command = [sys.executable, "-m", "streamlit", "run", "streamlit_app.py", *flags]
    with server:
        rebound = f"rebound.example:{server.port}"
        assert status(server.url) == 200
        assert websocket_opens(server, server.url)
        for path in ("/", "/_stcore/health", "/_stcore/metrics", "/media/a.jpg"):
            assert status(server.url + path, Host=rebound) == 403
            assert status(server.url + path, **{"X-Forwarded-For": "192.168.1.30"}) == 403
        assert not websocket_opens(server, f"http://{rebound}", Host=rebound)
        for origin in (None, "null", "http://localhost:1"):
            assert not websocket_opens(server, origin)
        assert status(f"{server.url}/drafts/{journal.tag}", "PUT", "{}", Origin="http://localhost:1") == 403
        encrypt(journal)
        assert (status(f"{server.url}/journal"), websocket_opens(server, server.url)) == (303, False)


WATCHED = """
import sys
from journal.ui.vault import lock
sys.addaudithook(lambda event, details: event == "open" and str(details[0]).startswith(TEMP) and print("TEMPORARY"))
lock.lock_section = lambda: float("unspeak" + "able")
import journal.__main__
"""


def test_neither_a_large_upload_nor_a_fault_leaves_text_behind(journal, visit, tmp_path):
    (temp := tmp_path / "temp").mkdir()
    settings.change(journal, welcomed=True)
    picture = io.BytesIO()
    Image.frombytes("RGB", (900, 900), random.Random(0).randbytes(3 * 900**2)).save(picture, "PNG")
    script = f"import tempfile; TEMP = tempfile.gettempdir() {WATCHED}"
    with Server(journal.home, program=(sys.executable, "-u", "-c", script), env={"TMPDIR": str(temp)}) as server:
        page = visit(server.url)
        page.get_by_text("State, amounts").click()
        with page.expect_response("**/upload_file/**"):
            file = {"name": "a.png", "mimeType": "image/png", "buffer": picture.getvalue()}
            page.locator("input[type=file]").set_input_files(file)
        settle(page)
        button(page, "Save").click()
        expect(page.locator(".photos img")).to_be_visible()
        go(page, "Settings")
        page.get_by_role("tab", name="Privacy").click()
        expect(page.get_by_role("alert")).to_contain_text("Something went wrong")
    log = server.log.read_text()
    assert ("Traceback" in log, "ValueError" in log, "unspeakable" in log, "TEMPORARY" in log) == (
        True,
        True,
        False,
        False,
    )


def test_the_demo_leaves_a_locked_journal_alone(journal, visit):
    write(journal, "one")
    encrypt(journal)

    def files():
        return {path: path.stat().st_mtime_ns for path in (journal.home, *journal.home.rglob("*"))}

    before = files()
    with Server(journal.home, "demo") as server:
        expect(visit(server.url).get_by_text("A simulated year")).to_be_visible()
        assert status(f"{server.url}/photos/{journal.tag}/any") == 503
        server.process.terminate()  # which, unlike a kill, lets it see to its last chores
        server.process.wait()
    assert files() == before

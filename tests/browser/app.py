"""A real server and a real browser, for tests and benchmarks."""

import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = ("", "journal", "habits", "replay", "explore", "patterns", "data", "settings", "guide")
PHONE, DESKTOP = {"width": 390, "height": 844}, {"width": 1280, "height": 900}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


class Server:
    """The app in a process of its own, on a free port of this machine."""

    def __init__(self, home, *arguments, program=(sys.executable, "-m", "journal"), cwd=ROOT, env=None):
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self.url = f"http://localhost:{self.port}"
        self.command = [*program, *(arguments or ["serve"]), "--port", str(self.port), "--no-browser"]
        self.env = {**os.environ, "JOURNAL_HOME": str(home), **(env or {})}
        self.cwd = cwd
        self.log = Path(home).parent / f"server-{self.port}.log"

    def start(self):
        self.log.parent.mkdir(parents=True, exist_ok=True)
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                self.command, cwd=self.cwd, env=self.env, stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )
        deadline = time.monotonic() + 90
        while self.process.poll() is None and time.monotonic() < deadline:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return self
            time.sleep(0.02)
        self.kill()
        raise RuntimeError(f"The server did not start:\n{self.log.read_text()}")

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()


def launch(playwright):
    """The Chromium on PATH, or else Playwright's own."""
    names = ("chromium", "chromium-browser", "google-chrome")
    return playwright.chromium.launch(executable_path=next(filter(None, map(shutil.which, names)), None), args=QUIET)


def settle(page):
    """Wait until the page has been drawn and nothing more is running."""
    page.wait_for_function(
        """() => {
            const idle = document.querySelector('[data-test-script-state="notRunning"]') && document.querySelector('h1')
                && !document.querySelector('[data-stale="true"], [data-testid="stSkeleton"], .learning');
            window.idleSince = idle ? window.idleSince ?? performance.now() : undefined;
            const done = performance.now() - window.idleSince > 250;
            if (done) window.idleSince = undefined;
            return done;
        }"""
    )


def button(page, name, exact=True):
    return page.get_by_role("button", name=name, exact=exact)


def face(page, name):
    return page.get_by_role("radiogroup", name="How was it?").get_by_role("radio", name=name)


def pill(page, name):
    return page.get_by_test_id("stButtonGroup").get_by_role("button", name=name, exact=True)


def go(page, name):
    """Switch page through the navigation."""
    link = page.get_by_role("link", name=name, exact=True).first
    if not link.is_visible():
        page.locator(".st-key-nav").get_by_role("button").click()
    link.click()
    page.wait_for_function("name => document.title.startsWith(name)", arg=name)
    settle(page)


def tab(page, name):
    page.get_by_role("tab", name=name, exact=True).click()
    settle(page)

import os

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.browser.app import PHONE, Server, launch, settle

PATIENCE = int(os.environ.get("BROWSER_PATIENCE", 60_000))  # milliseconds
expect.set_options(timeout=PATIENCE / 2)


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        try:
            chromium = launch(playwright)
        except Error as error:
            stop = pytest.fail if os.environ.get("CI") else pytest.skip
            stop(f"NO BROWSER: install Chromium or run `playwright install chromium`. {error.message.splitlines()[0]}")
        yield chromium
        chromium.close()


@pytest.fixture
def server(journal):
    """The app on this test's journal."""
    with Server(journal.home) as running:
        yield running
    assert "Traceback" not in running.log.read_text(), running.log.read_text()


@pytest.fixture
def visit(browser):
    """Open an address in a new browser profile, or in `context`. Options are Playwright's, such as timezone_id."""
    contexts = []

    def visit(url, context=None, wait=True, **options):
        if context is None:
            context = browser.new_context(**{"viewport": PHONE, **options})
            context.set_default_timeout(PATIENCE)
            contexts.append(context)
        page = context.new_page()
        page.goto(url)
        if wait:
            settle(page)
        return page

    yield visit
    for context in contexts:
        context.close()

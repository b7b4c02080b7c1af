"""Waiting for another thread or program."""

import time


def until(has_happened, page=None):
    """Give the page if the wait is for one of its handlers, since those run only while Playwright is called."""
    deadline = time.monotonic() + 30
    while not has_happened():
        assert time.monotonic() < deadline, "It has not happened in 30 seconds."
        if page:
            page.wait_for_timeout(10)
        else:
            time.sleep(0.01)

"""The unlock page, and the routes by which a tab stays unlocked or locks the journal.

The page is plain HTML, so nothing of the app runs until the passphrase has been given.
"""

import math
import re
from html import escape
from pathlib import Path
from string import Template
from urllib.parse import parse_qs

from starlette.background import BackgroundTask
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response

from journal.errors import JournalError
from journal.services import backups, lock
from journal.web import gate, tabs

MAX_FORM_BYTES = 16_384
_PAGE = Template((Path(__file__).parent / "unlock.html").read_text("utf-8"))


async def page(request: Request) -> Response:
    wanted = request.query_params.get("next", "")
    onward = RedirectResponse(wanted if re.fullmatch(r"/[a-z]*(\?[!-~]*)?", wanted) else "/", 303)
    if lock.seconds_left(request.headers[gate.BROWSER_HEADER]):
        return onward
    if request.method != "POST":
        return _form()
    body = b""
    async for chunk in request.stream():
        if len(body := body + chunk) > MAX_FORM_BYTES:
            return _form("That is too long to be the passphrase.", 413)
    secret = parse_qs(body.decode(errors="replace")).get("passphrase", [""])[0]
    try:
        journal = await run_in_threadpool(lock.guess, secret, remote=gate.is_remote(request))
    except JournalError as error:
        return _form(str(error), 403)
    browser = gate.new_browser()
    lock.admit(browser, journal)
    onward.headers.append("Set-Cookie", gate.cookie(request, browser))
    return onward


def _form(problem: str = "", status: int = 200) -> Response:
    return HTMLResponse(_PAGE.substitute(problem=escape(problem)), status)


async def pulse(request: Request) -> Response:
    """Tabs ask every few seconds, saying whether they have been used. Once they are locked out the gate answers."""
    browser = request.headers[gate.BROWSER_HEADER]
    if "used" in request.query_params:
        lock.note_use(browser)
    left = lock.seconds_left(browser)
    return JSONResponse({"left": None if math.isinf(left) else left, "era": tabs.era})


async def lock_now(_request: Request) -> Response:
    journal = lock.lock_now()
    tabs.close_locked_out()
    last_backup = BackgroundTask(backups.make_if_due, journal, leaving=True) if journal else None
    return Response(status_code=204, background=last_backup)

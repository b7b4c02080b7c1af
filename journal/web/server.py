"""What the app adds to Streamlit's server."""

import asyncio
import importlib
import logging
import threading
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from starlette.middleware import Middleware
from starlette.routing import Route

from journal.errors import JournalError
from journal.services import access, backups, lock
from journal.web import content, discretion, phone, tabs, unlock
from journal.web.gate import Gate

ROUTES = [
    Route("/drafts/{journal}", content.keep_draft, methods=["PUT"]),
    Route("/photos/{journal}/{photo}", content.photo),
    Route("/unlock", unlock.page, methods=["GET", "POST"]),
    Route("/lock/pulse", unlock.pulse, methods=["POST"]),
    Route("/lock/now", unlock.lock_now, methods=["POST"]),
    Route("/app.webmanifest", phone.manifest),
    Route("/icon-{side:int}.png", phone.icon),
    Route("/hindsight.crt", phone.authority),
]
MIDDLEWARE = [Middleware(Gate)]
LOCK_SECONDS, BACKUP_SECONDS = 1, 20  # how often each chore is looked at


@asynccontextmanager
async def lifespan(_app: object) -> AsyncIterator[None]:
    discretion.install()
    access.start_serving()
    # The first face would load this, which takes a tenth of a second. Now the browser has its own code to load.
    threading.Thread(target=importlib.import_module, args=["streamlit.emojis"]).start()
    chores = [asyncio.create_task(_every(LOCK_SECONDS, _lock)), asyncio.create_task(_every(BACKUP_SECONDS, _back_up))]
    yield
    for chore in chores:
        chore.cancel()
    await _attempt(lambda: _back_up(leaving=True))


async def _every(seconds: float, chore: Callable[[], Awaitable[None]]) -> None:
    while True:
        await asyncio.sleep(seconds)
        await _attempt(chore)


async def _attempt(chore: Callable[[], Awaitable[None]]) -> None:
    try:
        await chore()
    except JournalError:
        pass  # the journal is locked, or this is the demo
    except Exception:
        logging.getLogger(__name__).exception("A background chore failed")


async def _lock() -> None:
    journal = lock.lock_idle()
    tabs.close_locked_out()
    if journal:
        await asyncio.to_thread(backups.make_if_due, journal, leaving=True)


async def _back_up(*, leaving: bool = False) -> None:
    await asyncio.to_thread(lambda: backups.make_if_due(access.real_journal(), leaving=leaving))

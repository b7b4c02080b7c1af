"""Routes that carry diary content past Streamlit: drafts in, photos out."""

import json

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from journal.errors import InvalidInputError, JournalError
from journal.model.journal import Journal
from journal.model.photo import develop
from journal.model.text import MAX_NOTE
from journal.services import demo, drafts, episodes
from journal.services.access import real_journal

MAX_DRAFT_BYTES = 7 * MAX_NOTE  # JSON spends up to six bytes on a character
THUMBNAIL_SIDE = 640


def _journal(request: Request) -> Journal:
    tag = request.path_params["journal"]
    journal = demo.journal() if tag == "demo" else real_journal()
    if journal.tag != tag:
        raise HTTPException(404)
    return journal


async def keep_draft(request: Request) -> Response:
    """Store the text of a box as it is being typed."""
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_DRAFT_BYTES:
            return Response(status_code=413)
    try:
        match json.loads(body):
            case {"box": str(box), "topic": str(topic), "keystroke": int(keystroke), "text": str(text)}:
                await run_in_threadpool(lambda: drafts.write(_journal(request), box, topic, keystroke, text))
                return Response(status_code=204)
    except (InvalidInputError, ValueError, OverflowError, RecursionError):
        pass
    except JournalError:
        return Response(status_code=503)  # the browser keeps its copy and tries again
    return Response(status_code=400)


def photo(request: Request) -> Response:
    """A photo, or with `?small` a thumbnail of it."""
    found = episodes.photo(_journal(request), request.path_params["photo"])
    if found is None:
        raise HTTPException(404)
    shown = develop(found.data, THUMBNAIL_SIDE) if "small" in request.query_params else found
    return Response(shown.data, media_type="image/jpeg")

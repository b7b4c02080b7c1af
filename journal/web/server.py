"""What the app adds to Streamlit's server."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.middleware import Middleware
from starlette.routing import Route

from journal.web import content
from journal.web.gate import Gate

ROUTES = [
    Route("/drafts/{journal}", content.keep_draft, methods=["PUT"]),
    Route("/photos/{journal}/{photo}", content.photo),
]
MIDDLEWARE = [Middleware(Gate)]


@asynccontextmanager
async def lifespan(_app: object) -> AsyncIterator[None]:
    yield

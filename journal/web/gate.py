"""The check that every request passes first, however the server was started."""

import ipaddress
import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_THIS_MACHINE = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:\d+)?", re.IGNORECASE)
_POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; font-src 'self' data:; style-src 'self' 'unsafe-inline'; "
    "script-src 'self' 'unsafe-inline' blob:; frame-ancestors 'none'; form-action 'self'; base-uri 'self'"
)


class Gate:
    """Lets in this machine's own browser, and tells it to fetch nothing from elsewhere and to cache nothing private."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self.app(scope, receive, send)
        elif reason := refusal(scope):
            if scope["type"] == "websocket":
                await send({"type": "websocket.close", "code": 1008})
            else:
                await PlainTextResponse(reason, 403)(scope, receive, send)
        else:

            async def send_with_policy(message: Message) -> None:
                if message["type"] == "http.response.start":
                    headers = MutableHeaders(scope=message)
                    headers["Content-Security-Policy"] = _POLICY
                    headers["Cross-Origin-Resource-Policy"] = "same-origin"
                    headers["Referrer-Policy"] = "same-origin"
                    headers["X-Content-Type-Options"] = "nosniff"
                    if not scope["path"].startswith("/static/"):
                        headers["Cache-Control"] = "no-store"
                await send(message)

            await self.app(scope, receive, send_with_policy)


def refusal(scope: Scope) -> str | None:
    """Why a request may not come in, if there is a reason."""
    headers = Headers(scope=scope)
    host, origin = headers.get("host", ""), headers.get("origin")
    if not scope.get("client") or not ipaddress.ip_address(scope["client"][0]).is_loopback:
        return "Hindsight answers only the machine that it runs on."
    if not _THIS_MACHINE.fullmatch(host):
        return "Open Hindsight at localhost."
    needs_origin = scope["type"] == "websocket" or scope["method"] not in ("GET", "HEAD")
    if (origin or needs_origin) and origin not in (f"http://{host}", f"https://{host}"):
        return "Hindsight answers only its own pages."
    return None

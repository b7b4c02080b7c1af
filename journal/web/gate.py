"""The check that every request passes first, however the server was started."""

import ipaddress
import re
import secrets
from urllib.parse import quote

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from journal.errors import JournalError
from journal.services import access, lock
from journal.web import phone

BROWSER_HEADER = "x-hindsight-browser"  # tells routes and pages which browser is asking
OPEN_WHILE_LOCKED = re.compile(r"/(unlock|_stcore/health|app\.webmanifest|icon-\d+\.png|hindsight\.crt)")
THIS_MACHINE = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:\d+)?", re.IGNORECASE)
_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip", "via")
_POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; font-src 'self' data:; style-src 'self' 'unsafe-inline'; "
    "script-src 'self' 'unsafe-inline' blob:; frame-ancestors 'none'; form-action 'self'; base-uri 'self'"
)


class Gate:
    """Lets in the owner's browsers, and tells them to fetch nothing from elsewhere and to cache nothing private."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self.app(scope, receive, send)
            return
        request = HTTPConnection(scope)
        browser = request.cookies.get(_cookie_name(request)) or new_browser()
        try:
            answer = _turn_away(request, browser)
        except JournalError as error:
            answer = PlainTextResponse(str(error), 503)
        MutableHeaders(scope=scope)[BROWSER_HEADER] = browser
        if scope["type"] == "http":
            if not is_remote(request):
                del MutableHeaders(scope=scope)["accept-encoding"]  # compressing takes longer than sending to ourselves
            await self._request(request, browser, answer or self.app, receive, send)
        elif answer:
            await send({"type": "websocket.close", "code": 1008})
        else:
            await self.app(scope, _until_locked(receive, browser), send)

    async def _request(self, request: HTTPConnection, browser: str, app: ASGIApp, receive: Receive, send: Send) -> None:
        started = False

        async def send_with_policy(message: Message) -> None:
            nonlocal started
            if message["type"] == "http.response.start":
                started = True
                _add_policy(MutableHeaders(scope=message), request, browser)
            await send(message)

        try:
            await app(request.scope, receive, send_with_policy)
        except JournalError as error:
            if started:
                raise
            await PlainTextResponse(str(error), 503)(request.scope, receive, send_with_policy)


def _turn_away(request: HTTPConnection, browser: str) -> Response | None:
    if reason := refusal(request):
        return PlainTextResponse(reason, 403)
    path, query = request.scope["path"], request.scope["query_string"]
    if OPEN_WHILE_LOCKED.fullmatch(path) or lock.seconds_left(browser):
        return None
    if request.scope.get("method") == "GET" and re.fullmatch("/[a-z]*", path):
        return RedirectResponse(f"/unlock?next={quote(path.encode() + (query and b'?' + query))}", 303)
    return PlainTextResponse("The journal is locked.", 403)


def refusal(request: HTTPConnection) -> str | None:
    """Why a request may not come in even with the passphrase, if there is a reason."""
    host, origin, served = request.headers.get("host", ""), request.headers.get("origin"), phone.serving
    if served and not access.has_passphrase():
        return "Without a passphrase Hindsight cannot serve other devices. Start it again without --phone."
    if not is_remote(request):
        origins = {f"http://{host}", f"https://{host}"}
    elif not served:
        return "Hindsight answers only the machine that it runs on, at localhost."
    elif host.lower() != served.host and not THIS_MACHINE.fullmatch(host):
        return "That is not the address that Hindsight was started for."
    elif not _is_https(request):
        return "Other devices must use HTTPS."
    else:
        origins = set()
    if served:
        origins.add(served.url)
    needs_origin = request.scope.get("method") not in ("GET", "HEAD")
    if (origin or needs_origin) and origin not in origins:
        return "Hindsight answers only its own pages."
    return None


def is_remote(request: HTTPConnection) -> bool:
    """Whether a request may come from another machine. One that a proxy here passes on does."""
    try:
        address = ipaddress.ip_address(request.client.host if request.client else "")
    except ValueError:
        return True
    return not (
        (getattr(address, "ipv4_mapped", None) or address).is_loopback
        and THIS_MACHINE.fullmatch(request.headers.get("host", ""))
        and not any(header in request.headers for header in _PROXY_HEADERS)
    )


def _is_https(request: HTTPConnection) -> bool:
    if phone.serving and phone.serving.proxied:
        # Some proxies do not say. The unlock form and the websocket still need the HTTPS address as their Origin.
        return request.headers.get("x-forwarded-proto", "https") in ("https", "wss")
    return request.scope["scheme"] in ("https", "wss")


def _until_locked(receive: Receive, browser: str) -> Receive:
    async def checked() -> Message:
        message = await receive()
        return message if lock.seconds_left(browser) else {"type": "websocket.disconnect", "code": 1008}

    return checked


def _add_policy(headers: MutableHeaders, request: HTTPConnection, browser: str) -> None:
    headers["Content-Security-Policy"] = _POLICY
    headers["Cross-Origin-Resource-Policy"] = "same-origin"
    headers["Referrer-Policy"] = "same-origin"
    headers["X-Content-Type-Options"] = "nosniff"
    if not request.scope["path"].startswith("/static/"):
        headers["Cache-Control"] = "no-store"
    # With no passphrase yet the cookie opens nothing. It lets the browser that sets one stay in.
    is_page = headers.get("content-type", "").startswith("text/html")
    if is_page and _cookie_name(request) not in request.cookies and not access.has_passphrase():
        headers.append("Set-Cookie", cookie(request, browser))


def new_browser() -> str:
    return secrets.token_urlsafe(32)


def cookie(request: HTTPConnection, browser: str) -> str:
    secure = "; Secure" if is_remote(request) or request.scope["scheme"] == "https" else ""
    return f"{_cookie_name(request)}={browser}; Path=/; HttpOnly; SameSite=Strict{secure}"


def _cookie_name(request: HTTPConnection) -> str:
    # Browsers share cookies between ports, and two journals may be open at once.
    return f"hindsight-{(request.scope.get('server') or ('', 0))[1]}"

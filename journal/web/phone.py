"""Serving the owner's other devices: the address that they use, and how the app looks on their home screens."""

import io
import ipaddress
import re
from dataclasses import dataclass
from functools import cache

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from journal.errors import InvalidInputError

ICON_SIDES = (180, 192, 512)  # Apple's, and the two that Android asks for
TEAL, PAPER = "#1d6b62", "#fbf8f3"
_NAME = r"[a-z0-9](?:[a-z0-9.-]{0,251}[a-z0-9])?"


@dataclass(frozen=True, slots=True)
class Serving:
    host: str  # as in a Host header
    proxied: bool = False
    authority: bytes = b""  # the certificate that vouches for a generated one

    @property
    def url(self) -> str:
        return f"https://{self.host}"


serving: Serving | None = None  # only `journal serve --phone` sets it


def behind_proxy(url: str) -> Serving:
    match = re.fullmatch(rf"https://({_NAME})(:\d{{1,5}})?/?", url.lower())
    if not match:
        raise InvalidInputError("Give the proxy's HTTPS address with no path, such as https://laptop.example.ts.net.")
    return Serving(match[1] + (match[2] if match[2] not in (None, ":443") else ""), proxied=True)


def checked_name(name: str) -> str:
    if not re.fullmatch(_NAME, name.lower()) or name == "0.0.0.0":
        raise InvalidInputError("Give the name or IPv4 address that your phone will use, such as 192.168.1.20.")
    return name.lower()


def home_address() -> str:
    """This machine's address on the home network, read from its adapters."""
    import ifaddr

    found = [
        ipaddress.ip_address(str(one.ip)) for adapter in ifaddr.get_adapters() for one in adapter.ips if one.is_IPv4
    ]
    for network in map(ipaddress.ip_network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")):  # likeliest first
        for address in found:
            if address in network:
                return str(address)
    raise InvalidInputError("This machine has no address on a home network. Give its name or address with --host.")


def manifest(_request: Request) -> Response:
    icons = [{"src": f"/icon-{side}.png", "sizes": f"{side}x{side}", "purpose": "any maskable"} for side in ICON_SIDES]
    return JSONResponse(
        {
            "name": "Hindsight",
            "start_url": "/",
            "display": "standalone",
            "background_color": PAPER,
            "theme_color": PAPER,
            "icons": icons,
        },
        media_type="application/manifest+json",
    )


def icon(request: Request) -> Response:
    if (side := request.path_params["side"]) not in ICON_SIDES:
        raise HTTPException(404)
    return Response(_half_moon(side), media_type="image/png")


@cache
def _half_moon(side: int) -> bytes:
    from PIL import Image, ImageDraw

    image, moon = Image.new("RGB", (1024, 1024), TEAL), (232, 232, 792, 792)
    pen = ImageDraw.Draw(image)
    pen.ellipse(moon, outline=PAPER, width=36)
    pen.pieslice(moon, 90, 270, fill=PAPER)
    png = io.BytesIO()
    image.resize((side, side), Image.Resampling.LANCZOS).save(png, "PNG")
    return png.getvalue()


def authority(_request: Request) -> Response:
    if not serving or not serving.authority:
        raise HTTPException(404)
    return Response(serving.authority, media_type="application/x-x509-ca-cert")

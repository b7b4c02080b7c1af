"""Requests to a test's own server that no page of the app would make."""

import http.client
from contextlib import closing
from urllib.parse import urlsplit

HANDSHAKE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "MDEyMzQ1Njc4OWFiY2RlZg==",
}


def status(url, method="GET", body=None, **headers):
    address = urlsplit(url)
    with closing(http.client.HTTPConnection(address.netloc)) as connection:
        connection.request(method, address.path or "/", body, headers)
        return connection.getresponse().status


def websocket_opens(server, origin, **headers):
    return (
        status(f"{server.url}/_stcore/stream", **HANDSHAKE, **({"Origin": origin} if origin else {}), **headers) == 101
    )

"""The JSON export: everything in the journal, one item to a line, and the same bytes for the same journal."""

import base64
import json
from collections.abc import Iterator
from dataclasses import fields
from itertools import islice
from typing import IO, Any

from journal.model.transfer import FORMAT, VERSION, Contents

_LINES_AT_ONCE = 50

_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=lambda moment: moment.isoformat())


def write(contents: Contents, out: IO[bytes]) -> None:
    photos = ({"id": photo.id, "jpeg": base64.b64encode(photo.data).decode()} for photo in contents.photos)
    flat = {"habits": contents.habits, **contents.records, "moods": contents.moods}
    lists = {
        **contents.encoded,
        **{name: map(_encode, map(_flat, items)) for name, items in flat.items()},
        "photos": map(_encode, photos),
    }
    out.write(f'{{\n"format": "{FORMAT}",\n"version": {VERSION},\n"settings": '.encode())
    out.write(_encode(_flat(contents.settings)))
    for name, items in lists.items():
        out.write(f',\n"{name}": ['.encode())
        out.writelines(_lines(iter(items)))
        out.write(b"]")
    out.write(b"\n}\n")


def _encode(value: dict[str, Any]) -> bytes:
    return _ENCODER.encode(value).encode()


def _lines(items: Iterator[bytes]) -> Iterator[bytes]:
    start = b"\n  "
    while lines := b",\n  ".join(islice(items, _LINES_AT_ONCE)):
        yield start + lines
        start = b",\n  "


def _flat(record: Any) -> dict[str, Any]:
    return {field.name: getattr(record, field.name) for field in fields(record)}

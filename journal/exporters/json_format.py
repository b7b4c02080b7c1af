"""The JSON export: everything in the journal, one item to a line, and the same bytes for the same journal."""

import base64
import json
from collections.abc import Iterator
from dataclasses import fields
from functools import cache
from itertools import islice
from typing import IO, Any

from journal.model.episode import Episode
from journal.model.transfer import FORMAT, VERSION, Contents

_LINES_AT_ONCE = 50

_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=lambda moment: moment.isoformat())


def episode_json(episode: Episode) -> dict[str, Any]:
    """An episode as scripts see it, in types that JSON has."""
    return {
        "id": episode.id,
        "day": episode.day.isoformat(),
        "time": episode.time and episode.time.isoformat(),
        "reward": episode.reward,
        "state": episode.state,
        "note": episode.note,
        "actions": [{"name": action.name, "amount": action.amount} for action in episode.actions],
        "people": [{"name": person.name, "reward": person.reward} for person in episode.people],
        "goals": [{"name": goal.name, "reward": goal.reward} for goal in episode.goals],
        "photos": list(episode.photos),
        "hindsight": episode.hindsight,
        "starred": episode.starred,
        "muted": episode.muted,
        "after_midnight": episode.after_midnight,
        "zone": episode.zone,
        "binned_at": episode.binned_at and episode.binned_at.isoformat(),
        "created_at": episode.created_at.isoformat(),
    }


def write(contents: Contents, out: IO[bytes]) -> None:
    photos = ({"id": photo.id, "jpeg": base64.b64encode(photo.data).decode()} for photo in contents.photos())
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


@cache
def _names(kind: type) -> list[str]:
    return [field.name for field in fields(kind)]


def _flat(record: Any) -> dict[str, Any]:
    return {name: getattr(record, name) for name in _names(record.__class__)}

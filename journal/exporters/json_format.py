"""The JSON export: everything in the journal, one item to a line, and the same bytes for the same journal."""

import base64
import json
from collections.abc import Iterable, Iterator
from dataclasses import fields
from functools import cache
from itertools import islice
from typing import IO, Any

from journal.model.episode import Episode
from journal.model.transfer import FORMAT, VERSION, Contents

_LINES_AT_ONCE = 50

_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False, default=lambda moment: moment.isoformat()).encode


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
    lists: dict[str, Iterable[Any]] = {
        "habits": map(_flat, contents.habits),
        "episodes": map(episode_json, contents.episodes),
        "bin": map(episode_json, contents.bin),
        **{table: map(_flat, records) for table, records in contents.records.items()},
        "moods": map(_flat, contents.moods),
        "origins": map(_flat, contents.origins),
        "photos": ({"id": photo.id, "jpeg": base64.b64encode(photo.data).decode()} for photo in contents.photos()),
    }
    out.write(f'{{\n"format": "{FORMAT}",\n"version": {VERSION},\n"settings": '.encode())
    out.write(_encode(_flat(contents.settings)).encode())
    for name, items in lists.items():
        out.write(f',\n"{name}": ['.encode())
        out.writelines(_lines(iter(items)))
        out.write(b"]")
    out.write(b"\n}\n")


def _lines(items: Iterator[Any]) -> Iterator[bytes]:
    start = "\n  "
    while lines := ",\n  ".join(map(_encode, islice(items, _LINES_AT_ONCE))):
        yield (start + lines).encode()
        start = ",\n  "


@cache
def _names(kind: type) -> list[str]:
    return [field.name for field in fields(kind)]


def _flat(record: Any) -> dict[str, Any]:
    return {name: getattr(record, name) for name in _names(record.__class__)}

"""jrnl's text files, folders and JSON export. Tags become habits, and entries stay unrated."""

import datetime as dt
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from journal.importers import limits
from journal.importers.dates import Dates, looks_like_date, read_time
from journal.importers.documents import Shape, validated
from journal.importers.files import File
from journal.importers.parsed import ParsedFile, Problem
from journal.importers.questions import Answers
from journal.model.episode import Episode

_HEADING = re.compile(r"^\[([^\[\]\n]{6,60})\](?:[^\S\n]|$)", re.MULTILINE)
_BARE_HEADING = re.compile(r"^(\d{4}-\d\d-\d\d \d\d?:\d\d(?::\d\d)?(?: [AP]M)?) (?![,;|\t]|[AP]M)", re.MULTILINE)  # 1.x
_TAG = re.compile(r"(?<!\S)[#@](\w[\w+*#/-]{0,99})")


class _Entry(Shape):
    date: str
    time: str = ""
    title: str = ""
    body: str = ""
    tags: list[str] | None = None
    starred: bool = False


def is_text(text: str) -> bool:
    start = text[:2000].replace("\r", "\n").lstrip()
    return any(looks_like_date(found[1]) for found in _HEADING.finditer(start, 0, 300)) or bool(
        _BARE_HEADING.match(start)
    )


def in_folder(files: Iterable[File]) -> list[File]:
    return [file for file in files if re.search(r"(^|/)\d{4}/\d\d/\d\d\.txt$", str(file.path))]


def read_text(texts: Mapping[str, str], answers: Answers) -> ParsedFile:
    """Read a journal from its texts, by the name of their file."""
    parsed = _empty("jrnl text")
    found = [entry for name, text in texts.items() for entry in _split(parsed, name, re.sub(r"\r\n?", "\n", text))]
    limits.ROWS.check(len(found))
    dates = Dates([stamp for _, stamp, _ in found], answers.day_first)
    parsed.ask(dates.question)
    for where, stamp, text in found:
        with parsed.row(where):
            title, _, body = text.partition("\n")
            starred = title.rstrip().endswith("*")
            _add(parsed, *dates.read(stamp), title.rstrip().removesuffix("*"), body, None, starred)
    return parsed


def _split(parsed: ParsedFile, name: str, text: str) -> list[tuple[str, str, str]]:
    """Each entry's place, date and text. Brackets that hold no date belong to the entry above."""
    limits.CELLS.check(text.count("\n"))
    pattern = _BARE_HEADING if _BARE_HEADING.match(text.lstrip()) else _HEADING
    headings = []
    for tried, heading in enumerate(pattern.finditer(text), 1):
        limits.ROWS.check(tried)
        if looks_like_date(heading[1]):
            headings.append(heading)
    of_file = f" of {name}" if name else ""
    starts = [*(heading.start() for heading in headings), len(text)]
    if text[: starts[0]].strip():
        parsed.problems.append(Problem(f"Line 1{of_file}", "There is text with no date before the first entry."))
    entries = []
    line, counted = 1, 0
    for heading, end in zip(headings, starts[1:], strict=True):
        line, counted = line + text.count("\n", counted, heading.start()), heading.start()
        entries.append((f"Line {line}{of_file}", heading[1], text[heading.end() : end]))
    return entries


def read_json(listed: Sequence[Any], answers: Answers) -> ParsedFile:
    parsed = _empty("jrnl JSON")
    entries = validated(parsed, listed, _Entry)
    dates = Dates([entry.date for _, entry in entries], answers.day_first)
    parsed.ask(dates.question)
    for where, entry in entries:
        with parsed.row(where):
            day, _ = dates.read(entry.date)
            _add(parsed, day, read_time(entry.time), entry.title, entry.body, entry.tags, entry.starred)
    return parsed


def _empty(label: str) -> ParsedFile:
    return ParsedFile(label, "jrnl", fields={"day", "time", "note", "starred"})


def _add(
    parsed: ParsedFile, day: dt.date, time: dt.time | None, title: str, body: str, tags: list[str] | None, starred: bool
) -> None:
    note = f"{title.strip()}\n{body}".strip()
    names = _TAG.findall(note) if tags is None else [re.sub(r"^\W+", "", tag) for tag in tags]
    actions = parsed.actions(sorted(map(str.lower, names)))
    # The JSON export has no seconds, and the same entry should be recognised in both.
    parsed.add(Episode(day, None, note, actions, time=time and time.replace(second=0), starred=starred))

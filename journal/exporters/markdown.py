"""A Markdown file for each day, with front matter that Obsidian shows as properties."""

import json
import re
from collections.abc import Iterator

from journal.exporters import passages
from journal.exporters.passages import Day, Passage
from journal.model.sheet import number_text
from journal.model.transfer import ARCHIVE_PHOTO, Contents
from journal.model.wording import long_day


def files(contents: Contents) -> Iterator[tuple[str, bytes]]:
    """Each file's path and content."""
    for day in passages.days(contents):
        blocks = [_front_matter(day), f"# {day.title}", *(block for one in day.passages for block in _blocks(one))]
        yield f"{day.date.year}/{day.date}.md", _page(blocks)
    if lessons := passages.lessons(contents):
        yield "Lessons.md", _page(["# Lessons", "\n".join(f"- {_literal(lesson)}" for lesson in lessons)])
    if reviews := passages.reviews(contents):
        yield "Reviews.md", _page(["# Reviews", *(f"## {title}\n\n{text}" for title, text in reviews)])
    for photo in contents.photos:
        yield ARCHIVE_PHOTO.format(photo.id), photo.data


def _page(blocks: list[str]) -> bytes:
    return ("\n\n".join(blocks) + "\n").encode()


def _front_matter(day: Day) -> str:
    episodes = [passage.episode for passage in day.passages]
    lines = [f"date: {day.date}", *([] if day.reward is None else [f"reward: {number_text(day.reward)}"])]
    for key, names in (
        ("habits", [action.name for episode in episodes for action in episode.actions]),
        ("people", [person.name for episode in episodes for person in episode.people]),
        ("tags", ["hindsight"]),
    ):
        lines += [f"{key}:", *(f"  - {_quoted(name)}" for name in dict.fromkeys(names))] if names else []
    return "\n".join(["---", *lines, "---"])


def _quoted(text: str) -> str:
    """A JSON string is a YAML string too, once the characters that YAML forbids are escaped."""
    quoted = json.dumps(text, ensure_ascii=False)
    return re.sub("[\x7f-\x9f\u2028\u2029\ufffe\uffff]", lambda found: f"\\u{ord(found[0]):04x}", quoted)


def _literal(name: str) -> str:
    return re.sub(r"[\\`*_\[\]<>#|~$=%^&!]", r"\\\g<0>", " ".join(name.split()))


def _blocks(passage: Passage) -> Iterator[str]:
    yield f"## {passage.heading}"
    if passage.lists:
        yield "\n".join(f"- {label}: {', '.join(map(_literal, items))}" for label, items in passage.lists.items())
    if passage.episode.note.strip():
        yield passage.episode.note  # as written, so that any Markdown and links in it work in the vault
    for photo in passage.photos:
        yield f"![Photo](../{ARCHIVE_PHOTO.format(photo)})"
    for reflection in passage.reflections:
        lead = f"**Looking back on {long_day(reflection.day)}.** {_literal(reflection.question)}"
        yield "\n".join(f"> {line}".rstrip() for line in (lead, "", *reflection.text.splitlines()))

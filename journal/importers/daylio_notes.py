"""Daylio's notes as plain text."""

import html
import re

# Only the tags that Daylio writes count as markup, so that "<3" and "a<b" stay as they were typed.
_ATTRIBUTES = r"""(?:\s+[\w-]+=(?:"[^"<>]*"|'[^'<>]*'))*\s*/?>"""
_STYLE = re.compile(rf"</?(?:b|i|u|s|em|strong|strike|del|span|font){_ATTRIBUTES}", re.IGNORECASE)
_BLOCKS = re.compile(rf"(?:</?(?:div|p|ul|ol|li){_ATTRIBUTES})+", re.IGNORECASE)
_BREAK = re.compile(rf"<br{_ATTRIBUTES}(?:</(?:div|p)>(?:<(?:div|p)>)?)?", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w{1,10};")


def note_text(title: str, body: str, escaped: bool = False) -> str:
    """The title as a first paragraph, then the note. A backup escapes `&` and `<`; the CSV does not."""
    body = _BREAK.sub("\n", _STYLE.sub("", body))
    body = _BLOCKS.sub(lambda tags: "\n- " if "<li" in tags[0].lower() else "\n", body)
    if escaped:
        body = _ENTITY.sub(lambda entity: html.unescape(entity[0]), body)
    return "\n\n".join(part for part in (title.strip(), body.replace("\xa0", " ").strip()) if part)

"""How names and notes are checked and compared."""

import re
import unicodedata

from journal.errors import InvalidInputError

MAX_NAME = 200
MAX_NOTE = 1_000_000  # characters: about two novels

_ACCENTS = re.compile("[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u064b-\u0652]")  # also Hebrew and Arabic vowels
_LOOKALIKES = {"’": "'", "‘": "'", "“": '"', "”": '"', "ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"}
_LOOKALIKE = re.compile(f"[{''.join(_LOOKALIKES)}]")


def check_text(text: str, what: str = "A note", limit: int = MAX_NOTE) -> None:
    """Refuse text that could not be stored and read back exactly."""
    if len(text) > limit:
        raise InvalidInputError(f"{what} can hold {limit:,} characters, and this one has {len(text):,}.")
    try:
        text.encode()
    except UnicodeEncodeError as error:
        raise InvalidInputError(f"{what} has a broken character at position {error.start + 1}.") from None


def check_name(name: str) -> None:
    """Refuse an empty or overlong name."""
    if not name.strip():
        raise InvalidInputError("A name cannot be empty.")
    check_text(name, "A name", MAX_NAME)


def tidy_name(name: str) -> str:
    """A name without outer or repeated spaces."""
    return " ".join(name.split())


def name_key(name: str) -> str:
    """Names with the same key are the same name: case and spacing do not count, accents do."""
    return unicodedata.normalize("NFC", tidy_name(name)).casefold()


def fold(text: str) -> str:
    """Text as search sees it: without case, accents or curly quotes."""
    if text.isascii():
        return text.lower()
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())
    return _LOOKALIKE.sub(lambda found: _LOOKALIKES[found[0]], unicodedata.normalize("NFC", bare))

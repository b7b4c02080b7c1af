"""Keeping typed text until it is saved. See store/drafts.py for how tabs stay out of each other's way."""

from journal.model.journal import Journal
from journal.model.text import check_text
from journal.store import drafts
from journal.store.database import reading, writing


def write(journal: Journal, box: str, topic: str, keystroke: int, text: str) -> None:
    check_text(text)
    with writing(journal) as db:
        drafts.write(db, box, topic, keystroke, text)


def look(journal: Journal, topic: str, box: str) -> tuple[dict[str, str], bool]:
    """The drafts that other boxes have left on a topic, newest first, and whether this box has been typed in."""
    with reading(journal) as db:
        others = {other: text for other, text in drafts.waiting(db, topic).items() if other != box}
        return others, drafts.typed_in(db, box)


def topics(journal: Journal) -> set[str]:
    with reading(journal) as db:
        return drafts.topics(db)


def take_over(journal: Journal, old_box: str, box: str) -> str | None:
    with writing(journal) as db:
        return drafts.take_over(db, old_box, box)


def discard(journal: Journal, box: str) -> None:
    with writing(journal) as db:
        drafts.discard(db, box)


def close(journal: Journal, box: str, topic: str) -> None:
    with writing(journal) as db:
        drafts.close(db, box, topic)

"""Text that was typed but not saved yet.

Each text box writes only its own row, so two tabs cannot overwrite each other. A new box on the same topic takes a
draft over by copying it and emptying the old row. If the old box turns out to be alive, its next keystroke fills its
row again and withdraws the copy, unless that has been typed in too.
"""

import time

from journal.store.columns import Connection

_KEEP_EMPTY_ROWS = 90 * 86400  # seconds for which a late copy of saved text is still recognised


def write(db: Connection, box: str, topic: str, keystroke: int, text: str) -> None:
    """Keep a box's text, unless it was saved or a later keystroke has arrived already."""
    written = db.execute(
        """INSERT INTO drafts (box, topic, keystroke, written_at, text) VALUES (?1, ?2, ?3, ?4, ?5)
        ON CONFLICT DO UPDATE SET keystroke = ?3, written_at = ?4, text = ?5
        WHERE ?3 > keystroke AND NOT closed""",
        [box, topic, keystroke, time.time(), text],
    )
    if written.rowcount:
        _withdraw_copies(db, box)


def waiting(db: Connection, topic: str) -> dict[str, str]:
    """Unsaved texts on a topic by box, newest first."""
    query = "SELECT box, text FROM drafts WHERE topic = ? AND text IS NOT NULL ORDER BY written_at DESC"
    return dict(db.execute(query, [topic]))


def topics(db: Connection) -> set[str]:
    """The topics that have unsaved text."""
    return {topic for (topic,) in db.execute("SELECT topic FROM drafts WHERE text IS NOT NULL AND trim(text) != ''")}


def typed_in(db: Connection, box: str) -> bool:
    return bool(db.execute("SELECT 1 FROM drafts WHERE box = ? AND keystroke > 0", [box]).fetchone())


def take_over(db: Connection, old_box: str, box: str) -> str | None:
    """Move a draft to a new box, and return its text."""
    db.execute(
        """INSERT INTO drafts (box, topic, parent, keystroke, written_at, text)
        SELECT ?, topic, iif(keystroke, box, parent), 0, written_at, text FROM drafts WHERE box = ?""",
        [box, old_box],
    )
    discard(db, old_box)
    row = db.execute("SELECT text FROM drafts WHERE box = ?", [box]).fetchone()
    return row[0] if row else None


def discard(db: Connection, box: str) -> None:
    """Drop a draft. Its box can still write again."""
    db.execute("UPDATE drafts SET text = NULL WHERE box = ?", [box])


def close(db: Connection, box: str, topic: str) -> None:
    """Drop a draft for good, so that a keystroke still on its way cannot bring saved text back."""
    db.execute(
        "REPLACE INTO drafts (box, topic, keystroke, closed, written_at) VALUES (?, ?, 0, TRUE, ?)",
        [box, topic, time.time()],
    )
    _withdraw_copies(db, box)
    db.execute("DELETE FROM drafts WHERE text IS NULL AND written_at < ?", [time.time() - _KEEP_EMPTY_ROWS])


def drop_about(db: Connection, record_ids: tuple[str, ...]) -> None:
    """Drop every draft whose topic names one of these records."""
    db.execute(
        """UPDATE drafts SET text = NULL, closed = TRUE
        WHERE EXISTS (SELECT 1 FROM json_each(?) WHERE instr(topic, value))""",
        [record_ids],
    )


def _withdraw_copies(db: Connection, box: str) -> None:
    db.execute("UPDATE drafts SET text = NULL WHERE parent = ? AND keystroke = 0", [box])

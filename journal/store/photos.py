"""Photos live in the database, so that backups and encryption cover them."""

from collections.abc import Iterable

from journal.model.photo import Photo
from journal.store.columns import Connection


def put(db: Connection, photos: Iterable[Photo]) -> None:
    db.executemany("INSERT OR IGNORE INTO photos VALUES (?, ?)", ((photo.id, photo.data) for photo in photos))


def get(db: Connection, photo_id: str) -> Photo | None:
    row = db.execute("SELECT data FROM photos WHERE id = ?", [photo_id]).fetchone()
    return Photo(row[0]) if row else None


def drop_unused(db: Connection) -> None:
    """Delete the photos that no episode shows."""
    db.execute("DELETE FROM photos WHERE id NOT IN (SELECT photo FROM episode_photos)")

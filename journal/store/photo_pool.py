"""The one file in which a folder's backups share their photos, so that each photo is kept once."""

from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from journal.errors import UnusableJournalError
from journal.model.journal import Journal
from journal.model.photo import Photo
from journal.store import set_aside
from journal.store.columns import AMONG, Connection
from journal.store.connection import DAMAGE, FAILURES, code, connect, damaged, key_of

FILE = "photos.db"
Fetch = Callable[[str], bytes | None]


def shown(db: Connection) -> set[str]:
    """The photos that a database's episodes show."""
    return {photo for (photo,) in db.execute("SELECT photo FROM main.episode_photos")}


def intact(db: Connection, photo_id: str, schema: str = "main") -> bytes | None:
    """A photo's bytes, if they are there and still match its name."""
    try:
        row = db.execute(f"SELECT data FROM {schema}.photos WHERE id = ?", [photo_id]).fetchone()
    except FAILURES as error:
        if code(error) not in DAMAGE:
            raise
        return None
    return row[0] if row and Photo(row[0]).id == photo_id else None


@contextmanager
def sources(journal: Journal, *paths: Path) -> Iterator[tuple[set[str], Fetch]]:
    """Which photos some files hold, and a way to get the first intact copy. Unreadable files are passed over."""
    with ExitStack() as stack:
        held, readable = set(), []
        for path in paths:
            with suppress(UnusableJournalError, *FAILURES):
                db = stack.enter_context(closing(connect(path, key_of(path, journal))))
                held |= _held(db)
                readable.append(db)
        yield held, lambda photo: next(filter(None, (intact(db, photo) for db in readable)), None)


def fill(folder: Path, journal: Journal, wanted: Collection[str], fetch: Fetch, *, thorough: bool) -> set[str]:
    """Add the photos that the pool lacks and read them back. Returns any of which there is no intact copy.

    `thorough` also reads those that it has already, and mends them.
    """
    if not wanted:
        return set()
    try:
        return _fill(folder / FILE, journal, wanted, fetch, thorough)
    except FAILURES as error:
        if code(error) not in DAMAGE:
            raise
    set_aside.keep(journal, folder / FILE)
    return _fill(folder / FILE, journal, wanted, fetch, thorough)


def _fill(path: Path, journal: Journal, wanted: Collection[str], fetch: Fetch, thorough: bool) -> set[str]:
    path.touch(0o600)
    with closing(connect(path, journal.key)) as db:
        db.execute("CREATE TABLE IF NOT EXISTS photos (id TEXT PRIMARY KEY, data BLOB NOT NULL)")
        held = _held(db)
        needed = {photo for photo in wanted if photo not in held or (thorough and not intact(db, photo))}
        added = set()
        db.execute("BEGIN")
        for photo in needed:
            if data := fetch(photo):
                db.execute("REPLACE INTO photos VALUES (?, ?)", [photo, data])
                added.add(photo)
        db.execute("COMMIT")
    with closing(connect(path, journal.key)) as db:
        if not all(intact(db, photo) for photo in added):
            raise damaged(path)
    return needed - added


def keep_only(folder: Path, journal: Journal, photos: Collection[str]) -> None:
    with closing(connect(folder / FILE, journal.key)) as db:
        db.execute("PRAGMA secure_delete = ON")
        db.execute(f"DELETE FROM photos WHERE NOT id {AMONG}", [tuple(photos)])


def _held(db: Connection) -> set[str]:
    return {photo for (photo,) in db.execute("SELECT id FROM photos")}

"""Comparing a backup with the journal, and putting it in the journal's place."""

import datetime as dt
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from journal.errors import InvalidInputError, StorageError, UnusableJournalError
from journal.model.backup import AFTER_RESTORE, BEFORE_RESTORE, Backup, Changes, Span
from journal.model.journal import Journal
from journal.model.records import RECORDS
from journal.store import backups, copies, files, keyring, locks, photo_pool, set_aside, upgrades
from journal.store.columns import Connection, quoted
from journal.store.connection import FAILURES, attach, connect, damaged, explained, key_of

_KEPT = "binned_at IS NULL"


@contextmanager
def _restorable(backup: Backup, journal: Journal) -> Iterator[Connection]:
    with backups.opened(backup, journal) as db:
        upgrades.refuse_newer(copies.version(db), backup.path)
        if copies.version(db) < 1 or not _columns(db, "main", "episode_photos"):
            raise UnusableJournalError(f"{backup.path} is not a backup of a Hindsight journal.")
        yield db


def verify(backup: Backup, journal: Journal) -> set[str]:
    """Read a backup through, and return the photos that it shows."""
    with _restorable(backup, journal) as db:
        if not copies.is_sound(db):
            raise damaged(backup.path)
        return photo_pool.shown(db)


def contents(backup: Backup, journal: Journal) -> Span:
    with _restorable(backup, journal) as db:
        return span(db)


def span(db: Connection, schema: str = "main", condition: str = "TRUE") -> Span:
    """The episodes outside the bin that meet a condition."""
    query = f"SELECT count(*), min(day), max(day) FROM {schema}.episodes WHERE {_KEPT} AND {condition}"
    count, *days = db.execute(query).fetchone()
    return Span(count, *(dt.date.fromisoformat(day) for day in days if day))


def compare(backup: Backup, journal: Journal) -> Changes:
    with _restorable(backup, journal) as db, locks.using(journal):
        with photo_pool.sources(journal, *_photo_files(backup, journal)) as (held, _):
            missing = len(photo_pool.shown(db) - held)
        changes = Changes(span(db), undoable=_is_usable(journal), missing_photos=missing)
        with suppress(*FAILURES):
            if files.size(journal.path):
                attach(db, "live", journal.path, journal.key)
                if copies.version(db, "live") == upgrades.SCHEMA_VERSION:
                    return _differences(db, changes)
        return replace(changes, comparable=False)


def _differences(db: Connection, changes: Changes) -> Changes:
    db.execute("BEGIN")
    others = []
    for table, name in {"habits": "habits", "episode_photos": "photos", **{kind: kind for kind in RECORDS}}.items():
        now, then = (copies.count(db, table, side) if _columns(db, side, table) else 0 for side in ("live", "main"))
        if now != then or (now and db.execute(_rows_that_differ(db, table)).fetchone()):
            others.append((name, now, then))
    if any(db.execute(_rows_that_differ(db, "settings", *sides)).fetchone() for sides in ((), ("live", "main"))):
        others.append(("settings", 1, 1))
    return replace(
        changes,
        going=span(db, "live", f"id NOT IN (SELECT id FROM main.episodes WHERE {_KEPT})"),
        returning=span(db, "main", f"id NOT IN (SELECT id FROM live.episodes WHERE {_KEPT})"),
        altered=span(
            db,
            "main",
            f"id IN (SELECT id FROM ({_rows_that_differ(db, 'episodes')}) "
            f"INTERSECT SELECT id FROM live.episodes WHERE {_KEPT})",
        ),
        others=tuple(others),
    )


def _rows_that_differ(db: Connection, table: str, side: str = "main", other: str = "live") -> str:
    shared = quoted(sorted(_columns(db, side, table) & _columns(db, other, table) - {"number"}))
    return f'SELECT {shared} FROM {side}."{table}" EXCEPT SELECT {shared} FROM {other}."{table}"'


def _columns(db: Connection, schema: str, table: str) -> set[str]:
    return {name for (name,) in db.execute("SELECT name FROM pragma_table_info(?, ?)", [table, schema])}


def _photo_files(backup: Backup, journal: Journal) -> list[Path]:
    pools = [folder / photo_pool.FILE for folder in (backup.path.parent, journal.backup_folder)]
    return [path for path in dict.fromkeys((*pools, backup.path, journal.path)) if files.size(path)]


def restore(backup: Backup, journal: Journal) -> Backup | Path | None:
    """Returns what now holds the journal as it was: a backup, or if it was unusable the file set aside."""
    verify(backup, journal)
    with locks.tending(journal), locks.replacing(journal), explained(journal.path):
        keyring.require_current(journal)
        before = backups.make(journal, BEFORE_RESTORE) if _is_usable(journal) else None
        with copies.staging(journal.path) as staged:
            _build(backup, journal, staged)
            if before:
                _carry_drafts(journal, staged)
            aside = None if before else set_aside.keep(journal, journal.path)
            copies.make_live(staged, journal.key, journal.path)
            files.publish(staged, journal.path)
        with suppress(StorageError):  # without it the newest backup would be of the state that was just given up
            backups.make(journal, AFTER_RESTORE)
    return before or aside


def start_afresh(journal: Journal) -> Path | None:
    """Put an empty journal in the place of an unusable one. Returns where that one went."""
    with locks.tending(journal), locks.replacing(journal), explained(journal.path):
        keyring.require_current(journal)
        if _is_usable(journal):
            raise InvalidInputError("The journal can be opened as it is, so there is no need to start afresh.")
        with copies.staging(journal.path) as staged:
            upgrades.migrate_file(staged, journal.key)
            aside = set_aside.keep(journal, journal.path)
            files.publish(staged, journal.path)
        set_aside.align(journal)
        backups.note_problem(journal, "")
    return aside


def _is_usable(journal: Journal) -> bool:
    with suppress(UnusableJournalError), explained(journal.path):
        if files.size(journal.path):
            with closing(connect(journal.path, journal.key)) as db:
                return 1 <= copies.version(db) <= upgrades.SCHEMA_VERSION and copies.is_sound(db)
    return False


def _build(backup: Backup, journal: Journal, staged: Path) -> None:
    with (
        photo_pool.sources(journal, *_photo_files(backup, journal)) as (_, fetch),
        copies.copying(
            backup.path, key_of(backup.path, journal), staged, journal.key, (*backups.LEFT_OUT, "episode_photos")
        ) as db,
    ):
        for (photo,) in db.execute("SELECT DISTINCT photo FROM source.episode_photos").fetchall():
            if data := fetch(photo):
                db.execute("INSERT INTO main.photos VALUES (?, ?)", [photo, data])
        db.execute(
            "INSERT INTO episode_photos SELECT * FROM source.episode_photos WHERE photo IN (SELECT id FROM photos)"
        )
        version = copies.version(db)
    if version < upgrades.SCHEMA_VERSION:
        upgrades.migrate_file(staged, journal.key)


def _carry_drafts(journal: Journal, staged: Path) -> None:
    with closing(connect(staged, journal.key)) as db:
        attach(db, "live", journal.path, journal.key)
        shared = quoted(_columns(db, "main", "drafts") & _columns(db, "live", "drafts"))
        db.execute(f"INSERT INTO main.drafts ({shared}) SELECT {shared} FROM live.drafts")

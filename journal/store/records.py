"""Flat records (see model/records.py) and the settings: a dataclass is a row, and its fields are the columns."""

from dataclasses import fields
from typing import Any, TypeVar

from journal.model.records import RECORDS
from journal.model.settings import Settings
from journal.store.columns import Connection, quoted, slots

Record = TypeVar("Record")
_TABLES = {kind: table for table, kind in RECORDS.items()}


def field_names(kind: Any) -> list[str]:
    return [field.name for field in fields(kind)]


def as_row(record: Any) -> dict[str, Any]:
    return {name: getattr(record, name) for name in field_names(record)}


def upsert(db: Connection, table: str, row: dict[str, Any], key: str = "id") -> None:
    """Insert a row, or update the one with its key."""
    names = quoted(row)
    updates = ", ".join(f'"{name}" = excluded."{name}"' for name in row)
    db.execute(
        f"INSERT INTO {table} ({names}) VALUES ({slots(row)}) ON CONFLICT ({key}) DO UPDATE SET {updates}",
        list(row.values()),
    )


def put(db: Connection, record: Any) -> None:
    """Store a record, in place of any with its id."""
    upsert(db, _TABLES[type(record)], as_row(record))


def find(db: Connection, kind: type[Record], **equal: object) -> list[Record]:
    """Records whose fields have the given values, in the order of their first storing."""
    condition = " AND ".join(f'"{name}" IS ?' for name in equal) or "TRUE"
    query = f"SELECT {quoted(field_names(kind))} FROM {_TABLES[kind]} WHERE {condition} ORDER BY rowid"
    return [kind(*row) for row in db.execute(query, list(equal.values()))]


def delete(db: Connection, kind: type, record_id: str) -> None:
    db.execute(f"DELETE FROM {_TABLES[kind]} WHERE id = ?", [record_id])


def settings(db: Connection) -> Settings:
    row = db.execute(f"SELECT {quoted(field_names(Settings))} FROM settings").fetchone()
    return Settings(*row or ())


def put_settings(db: Connection, chosen: Settings) -> None:
    upsert(db, "settings", {"id": 1, **as_row(chosen)})

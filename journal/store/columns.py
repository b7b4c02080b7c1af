"""The database driver, and how Python values map onto columns."""

import datetime as dt
import json
from collections.abc import Iterable
from typing import TYPE_CHECKING

# SQLCipher's driver has the interface of the standard one and opens plain databases too, so it serves for both.
if TYPE_CHECKING:
    import sqlite3 as driver
else:
    from sqlcipher3 import dbapi2 as driver

__all__ = ["AMONG", "Connection", "driver", "quoted", "slots"]

Connection = driver.Connection
AMONG = "IN (SELECT value FROM json_each(?))"  # takes a tuple of any length as one parameter

driver.register_adapter(dt.date, dt.date.isoformat)
driver.register_adapter(dt.time, dt.time.isoformat)
driver.register_adapter(dt.datetime, dt.datetime.isoformat)
driver.register_adapter(tuple, lambda items: json.dumps(items, default=str))
driver.register_converter("DATE", lambda cell: dt.date.fromisoformat(cell.decode()))
driver.register_converter("TIME", lambda cell: dt.time.fromisoformat(cell.decode()))
driver.register_converter("INSTANT", lambda cell: dt.datetime.fromisoformat(cell.decode()))
driver.register_converter("LIST", lambda cell: tuple(json.loads(cell)))
driver.register_converter("BOOLEAN", lambda cell: cell == b"1")


def quoted(columns: Iterable[str]) -> str:
    """Column names for a statement."""
    return ", ".join(f'"{column}"' for column in columns)


def slots(columns: Iterable[object]) -> str:
    """A parameter for each column."""
    return ", ".join("?" for _ in columns)

"""Reading and changing settings."""

import datetime as dt
from dataclasses import replace
from typing import Any

from journal import clock
from journal.model.journal import Journal
from journal.model.settings import Settings
from journal.store import records
from journal.store.database import reading, writing


def load(journal: Journal) -> Settings:
    with reading(journal) as db:
        return records.settings(db)


def change(journal: Journal, **changes: Any) -> None:
    """Change some settings, leaving the others as they are now."""
    with writing(journal) as db:
        records.put_settings(db, replace(records.settings(db), **changes))


def today(journal: Journal, zone: str | None = None) -> dt.date:
    """The present journal day in a zone, or on this machine."""
    return clock.journal_day(clock.local_now(zone), load(journal).day_starts)

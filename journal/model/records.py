"""Every kind of flat record, by the name of its table and of its list in an export.

A record is a frozen dataclass with an `id`. Listing it here is all that storing, exporting and importing it takes.
A kind comes after those that it refers to.
"""

from journal.model import explore, replay
from journal.model.goal import Goal

RECORDS: dict[str, type] = {"goals": Goal, **replay.RECORDS, **explore.RECORDS}

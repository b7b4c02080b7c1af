"""What Today needs of the learner, worked out in the background so that logging never waits for it."""

import datetime as dt
from collections.abc import Hashable
from concurrent.futures import Future, ThreadPoolExecutor

from journal.model.journal import Journal
from journal.services import cache
from journal.store import history, records
from journal.store.database import reading

_worker = ThreadPoolExecutor(1)


def is_done(journal: Journal, today: dt.date, *, start: bool = False) -> bool:
    """Whether the surprise, the meter and the suggestions can now be had at once. If not, `start` has them prepared.

    Work that failed counts as done: whoever then asks for its results meets the error, and can show it.
    """
    with reading(journal) as db:
        version = history.stamp(db), records.settings(db)

    def submit() -> tuple[Hashable, Future[None]]:
        return version, _worker.submit(_prepare, journal, today)

    name = "groundwork", today  # tabs in two time zones can be on different days
    job = cache.remembered(journal, name, version, submit) if start else cache.last(journal, name)
    return bool(job and job[0] == version and job[1].done())


def has_run(journal: Journal) -> bool:
    """Whether this program has learned from the journal before, and so has the learner loaded."""
    return cache.last(journal, "learned") is not None


def _prepare(journal: Journal, today: dt.date) -> None:
    from journal.services.explore import suggestions

    suggestions.ranked(journal, today)  # it rests on the fit and the meter, which are kept too

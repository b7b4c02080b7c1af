"""Backups: what they are called, which ones are kept, and how one differs from the journal."""

import datetime as dt
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from journal.model.wording import short_day

AUTOMATIC, MANUAL, BEFORE_RESTORE, AFTER_RESTORE = "automatic", "manual", "before-restore", "after-restore"

# The newest automatic backup is kept from this many days, ISO weeks, months and years. Only periods that have a
# backup count, so a long absence uses none of them up.
PERIODS = {"%Y-%m-%d": 7, "%G-%V": 5, "%Y-%m": 12, "%Y": 100}
NEWEST_OF_A_KIND = {AUTOMATIC: 3, MANUAL: 10, AFTER_RESTORE: 1}
NEWEST_OF_OTHER_KINDS = 5
UNDO_LASTS = dt.timedelta(days=90)  # what a restore took away may be in no other backup

_NAME = re.compile(r"(\d{8}T\d{6}\.\d{3}Z)-([a-z0-9-]+)\.db")


@dataclass(frozen=True, slots=True)
class Backup:
    """One state of the journal, in a file. Its photos are in a file that the folder's backups share."""

    path: Path
    made: dt.datetime
    reason: str

    @classmethod
    def planned(cls, folder: Path, now: dt.datetime, reason: str) -> "Backup":
        made = now.astimezone(dt.UTC).replace(microsecond=now.microsecond // 1000 * 1000)
        reason = "-".join(re.findall(r"[a-z0-9]+", reason.lower()))[:40] or MANUAL
        return cls(folder / f"{made:%Y%m%dT%H%M%S}.{made.microsecond // 1000:03}Z-{reason}.db", made, reason)

    @classmethod
    def named(cls, path: Path) -> "Backup | None":
        """The backup that a file's name describes, if it is the name of one."""
        match = _NAME.fullmatch(path.name)
        try:
            return cls(path, dt.datetime.fromisoformat(match[1]), match[2]) if match else None
        except ValueError:
            return None

    @property
    def why(self) -> str:
        return "made by you" if self.reason == MANUAL else self.reason.replace("-", " ")


def outdated(backups: Iterable[Backup], now: dt.datetime) -> list[Backup]:
    """The backups of one folder that rotation lets go."""
    # One dated in the future was made by a wrong clock. It must not push out those that are really the newest.
    newest_first = sorted((one for one in backups if one.made <= now), key=lambda one: one.made, reverse=True)
    kept = {one for one in newest_first if one.reason == BEFORE_RESTORE and now - one.made < UNDO_LASTS}
    for reason in {one.reason for one in newest_first}:
        of_kind = [one for one in newest_first if one.reason == reason]
        kept.update(of_kind[: NEWEST_OF_A_KIND.get(reason, NEWEST_OF_OTHER_KINDS)])
    for period, count in PERIODS.items():
        newest: dict[str, Backup] = {}
        for one in newest_first:
            if one.reason == AUTOMATIC:
                newest.setdefault(one.made.strftime(period), one)
        kept.update(list(newest.values())[:count])
    return [one for one in newest_first if one not in kept]


@dataclass(frozen=True, slots=True)
class Span:
    """Some episodes: how many, and their first and last days."""

    count: int = 0
    first: dt.date | None = None
    last: dt.date | None = None

    def __str__(self) -> str:
        days = " to ".join(dict.fromkeys(short_day(day) for day in (self.first, self.last) if day))
        return f"{self.count:,} episode{'' if self.count == 1 else 's'}" + (f" ({days})" if days else "")


@dataclass(frozen=True, slots=True)
class Changes:
    """What restoring a backup would do."""

    holds: Span
    comparable: bool = True  # False if the present journal cannot be read
    undoable: bool = True  # False if it is not sound enough to be backed up first
    going: Span = Span()
    returning: Span = Span()
    altered: Span = Span()
    others: tuple[tuple[str, int, int], ...] = ()  # each other kind of record that differs: its count now, and then
    missing_photos: int = 0

    def sentences(self) -> list[str]:
        lines = [f"This backup holds {self.holds}."]
        for span, verb in ((self.going, "go"), (self.returning, "come back"), (self.altered, "change")):
            if span.count:
                lines.append(f"{span} would {verb}.")
        for kind, now, then in self.others:
            change = "some would change" if now == then else f"{now:,} now, {then:,} afterwards"
            lines.append(f"{kind.replace('_', ' ').capitalize()}: {change}.")
        if not self.comparable:
            lines.append("The present journal cannot be read, so anything written after this backup would be missing.")
        elif len(lines) == 1:
            lines.append("Nothing would change.")
        if self.missing_photos:
            lines.append(f"{self.missing_photos:,} of its photos cannot be found, and would be left out.")
        return lines

"""Which journal day it is."""

import datetime as dt
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError


def local_now(zone: str | None = None) -> dt.datetime:
    """The time in a named zone, or on this machine if the zone is missing or unknown."""
    try:
        return dt.datetime.now(ZoneInfo(zone or ""))
    except (ZoneInfoNotFoundError, ValueError, OSError):
        return dt.datetime.now().astimezone()


def journal_day(moment: dt.datetime, day_starts: dt.time) -> dt.date:
    """The day that a moment belongs to. It goes by the wall clock, so clock changes do not shift it."""
    return moment.date() - dt.timedelta(days=moment.time() < day_starts)

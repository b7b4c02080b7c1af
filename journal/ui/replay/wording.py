"""Replay's words for track records and periods."""

from journal.learning.replay.lessons import TrackRecord
from journal.learning.replay.periods import Period
from journal.model.wording import counted, short_day


def tally(record: TrackRecord) -> str:
    """How often a lesson came up and was followed."""
    followed, missed, unknown = (record.times(answer) for answer in (True, False, None))
    if not record.chances:
        return "It has not come up yet."
    if not followed + missed:
        return f"It came up on {counted(unknown, 'day')}. You have not said how it went."
    told = f"You followed it on {followed} of {counted(followed + missed, 'day')}."
    return told + (f" For {counted(unknown, 'more day')}, you have not said." if unknown else "")


def period_name(period: Period) -> str:
    if period.span == "week":
        return f"{period.first.day} {period.first:%b} to {short_day(period.last)}"
    return f"{period.first:%B %Y}" if period.span == "month" else str(period.first.year)

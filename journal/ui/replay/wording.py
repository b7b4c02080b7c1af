"""Replay's words for situations, lessons and periods."""

import calendar
import datetime as dt

from journal.learning.replay.lessons import TrackRecord
from journal.learning.replay.periods import Period
from journal.model.replay import Lesson, Situation
from journal.ui.words import counted


def situation_name(situation: Situation) -> str:
    """What follows "When"."""
    if situation.state:
        return f"I show up {situation.state}"
    if situation.weekday is not None:
        return f"it is {calendar.day_name[situation.weekday]}"
    return f"I am with {situation.person}" if situation.person else f"my day includes “{situation.habit}”"


def sentence(lesson: Lesson) -> str:
    action = lesson.action.strip()
    return f"When {situation_name(lesson.situation)}, I will {action}" + ("." if action[-1].isalnum() else "")


def tally(record: TrackRecord) -> str:
    """How often a lesson came up and was followed."""
    followed, missed, unknown = (record.times(answer) for answer in (True, False, None))
    if not record.chances:
        return "It has not come up yet."
    if not followed + missed:
        return f"It came up on {counted(unknown, 'day')}. You have not said how it went."
    told = f"You followed it on {followed} of {counted(followed + missed, 'day')}."
    return told + (f" For {counted(unknown, 'more day')}, you have not said." if unknown else "")


def short_day(day: dt.date) -> str:
    return f"{day.day} {day:%b %Y}"


def period_name(period: Period) -> str:
    if period.span == "week":
        return f"{period.first.day} {period.first:%b} to {short_day(period.last)}"
    return f"{period.first:%B %Y}" if period.span == "month" else str(period.first.year)

"""A daily reminder for the person's own calendar, since a closed web page cannot notify."""

import datetime as dt

from icalendar import Alarm, Calendar, Event

from journal.model.episode import utc_now


def calendar_file(first_day: dt.date, at: dt.time, address: str) -> bytes:
    """An iCalendar file. Its time has no zone, so it stays at that hour wherever the person is."""
    alarm = Alarm()
    alarm.add("action", "DISPLAY")
    alarm.add("description", "How was today?")
    alarm.add("trigger", dt.timedelta(0))
    event = Event()
    event.add("uid", "hindsight-daily-reminder")  # fixed, so that a new time replaces the old one
    event.add("dtstamp", utc_now())
    event.add("summary", "Hindsight: how was today?")
    event.add("url", address)
    event.add("dtstart", dt.datetime.combine(first_day, at))
    event.add("duration", dt.timedelta(minutes=5))
    event.add("rrule", {"freq": "daily"})
    event.add("transp", "TRANSPARENT")
    event.add_component(alarm)
    calendar = Calendar()
    calendar.add("prodid", "-//Hindsight//Reminder//EN")
    calendar.add("version", "2.0")
    calendar.add_component(event)
    return bytes(calendar.to_ical())

"""One way to write days, counts and lists, on pages, in commands and in exports."""

import datetime as dt
from collections.abc import Sequence


def day_name(day: dt.date, today: dt.date | None = None) -> str:
    """A day in words, such as "Friday 3 May 2024". Given today, it leaves out what goes without saying."""
    if today and 0 <= (today - day).days <= 1:
        return "Today" if day == today else "Yesterday"
    return f"{day:%A} {day.day} {day:%B}" + ("" if today and day.year == today.year else f" {day.year}")


def short_day(day: dt.date) -> str:
    """Such as "3 Oct 2024"."""
    return f"{day.day} {day:%b %Y}"


def long_day(day: dt.date) -> str:
    """Such as "3 October 2024"."""
    return f"{day.day} {day:%B %Y}"


def counted(count: int, noun: str, plural: str = "") -> str:
    """Such as "1 day" or "1,760 episodes"."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(items: Sequence[str]) -> str:
    """Such as "a, b and c"."""
    return " and ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))

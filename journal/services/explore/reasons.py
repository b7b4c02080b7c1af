"""The reason given with each suggestion."""

import datetime as dt

from journal.learning.explore.policy import Pick
from journal.learning.explore.prospects import Prospects
from journal.learning.values import Verdict

STALE_DAYS = 60
_FEW_TIMES = 10
_SLACK = 0.05  # points by which a habit's worth now must lie outside its interval, to be said to have changed


def for_idea(own: bool) -> str:
    return ("One of your own ideas. " if own else "") + "You have never logged it, so only trying can tell."


def for_habit(pick: Pick, prospects: Prospects, today: dt.date) -> str:
    if pick.habit is None or pick.last_done is None:
        return "It is on your list of habits, but you have never logged it."
    learned, ago = prospects.learned[pick.habit], today.toordinal() - pick.last_done
    if pick.kind == "dropped":
        worth = f"It goes with better days for you (about {learned.value:+.1f} points a time)"
        return (
            f"{worth}, and you last did it {_ago(ago)}." if pick.lapsed else f"{worth}, and you are just picking it up."
        )
    if ago >= STALE_DAYS:
        return f"You last did it {_ago(ago)}, so what your journal says about it may be out of date."
    if learned.times_done < _FEW_TIMES:
        times = {1: "once", 2: "twice"}.get(learned.times_done, f"{learned.times_done} times")
        return f"You have done it only {times}, which is too little to know what it does for you."
    if learned.verdict in (Verdict.UNMEASURABLE, Verdict.INSEPARABLE):
        return "Your journal cannot tell its value yet. Doing it on a different sort of day would help."
    if not learned.low - _SLACK <= prospects.value[pick.habit] <= learned.high + _SLACK:
        return "Lately it has not gone as it used to, so its value may have changed."
    span = f"{learned.low:+z.1f} to {learned.high:+z.1f}".replace("-", "−")
    return f"Its value is still unsure: anywhere from {span} points a time."


def _ago(days: int) -> str:
    for unit, length in (("years", 365), ("months", 30), ("weeks", 7), ("days", 1)):
        if days >= 2 * length:
            return f"{days // length} {unit} ago"
    return "yesterday"

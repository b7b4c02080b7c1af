"""Logging, editing, finding and binning episodes."""

import datetime as dt
from calendar import monthrange
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from journal import clock
from journal.errors import ConflictError, InvalidInputError
from journal.model.episode import Episode, Selection, utc_now
from journal.model.journal import Journal
from journal.model.photo import Photo
from journal.model.text import name_key
from journal.services import settings
from journal.store import drafts, episodes, habits, photos
from journal.store.columns import Connection
from journal.store.database import reading, writing


def begin(journal: Journal, now: dt.datetime, day: dt.date | None = None, time: dt.time | None = None) -> Episode:
    """An empty episode for now, or for the day and time given. An earlier day with no time has none."""
    day_starts = settings.load(journal).day_starts
    today = clock.journal_day(now, day_starts)
    day = day or today
    if day > now.date():
        raise InvalidInputError(f"{day} has not happened yet. An episode can be for today or an earlier day.")
    if time is None and day == today:
        time = now.time().replace(second=0, microsecond=0)
    late = time is not None and time < day_starts and day < now.date()
    return Episode(day, time=time, after_midnight=late, zone=getattr(now.tzinfo, "key", None))


def save(journal: Journal, episode: Episode, new_photos: Sequence[Photo] = ()) -> Episode:
    """Store a new or edited episode, unless it has changed elsewhere since it was read."""
    episode = replace(episode, photos=(*episode.photos, *(photo.id for photo in new_photos)))
    if episode.is_blank:
        raise InvalidInputError("There is nothing to save yet. Pick a face or a habit, or write a few words.")
    with writing(journal) as db:
        stored = episodes.get(db, episode.id)
        if stored and stored.revision != episode.revision:
            raise ConflictError("This episode was changed somewhere else while you were editing it.")
        photos.put(db, new_photos)
        episodes.put(db, [_following_renames(db, episode, stored) if stored else episode])
        if stored and stored.photos:
            photos.drop_unused(db)
        return next(episodes.select(db, Selection(ids=(episode.id,), binned=None)))


def _following_renames(db: Connection, edited: Episode, stored: Episode) -> Episode:
    """An edit that was opened before one of its habits was renamed must not bring the old name back."""
    present = {
        name_key(former): habit.name
        for habit in filter(None, (habits.named(db, action.name) for action in stored.actions))
        for former in habit.former_names
        if habits.named(db, former) is None
    }
    actions = (replace(action, name=present.get(name_key(action.name), action.name)) for action in edited.actions)
    return replace(edited, actions=tuple(actions))


def change(journal: Journal, episode_id: str, **changes: Any) -> None:
    """Set a few fields, such as `starred`, leaving the rest as they are now."""
    with writing(journal) as db:
        stored = episodes.get(db, episode_id)
        if stored is None:
            raise InvalidInputError("That episode is no longer in the journal.")
        episodes.put(db, [replace(stored, **changes)])


def move_to_bin(journal: Journal, episode_id: str) -> None:
    change(journal, episode_id, binned_at=utc_now())


def restore(journal: Journal, episode_id: str) -> None:
    change(journal, episode_id, binned_at=None)


def empty_bin(journal: Journal) -> tuple[str, ...]:
    """Delete what is in the bin for good, with its photos and drafts. Returns the ids that went."""
    with writing(journal) as db:
        gone = tuple(episode.id for episode in episodes.select(db, Selection(binned=True)))
        episodes.purge(db, Selection(binned=True))
        drafts.drop_about(db, gone)
        photos.drop_unused(db)
    return gone


def get(journal: Journal, episode_id: str) -> Episode | None:
    with reading(journal) as db:
        return episodes.get(db, episode_id)


def find(journal: Journal, selection: Selection, limit: int = -1, offset: int = 0) -> list[Episode]:
    """Episodes, newest first."""
    with reading(journal) as db:
        return list(episodes.select(db, selection, newest_first=True, limit=limit, offset=offset))


def count(journal: Journal, selection: Selection) -> int:
    with reading(journal) as db:
        return episodes.count(db, selection)


def span(journal: Journal) -> tuple[dt.date, dt.date] | None:
    """The first and last logged days, or None for an empty journal."""
    with reading(journal) as db:
        return episodes.span(db)


def daily_rewards(journal: Journal, first: dt.date, last: dt.date) -> dict[dt.date, float | None]:
    """How each logged day felt on average. None is a day with only unrated episodes."""
    with reading(journal) as db:
        return episodes.daily_rewards(db, first, last)


def on_this_day(journal: Journal, today: dt.date) -> list[Episode]:
    """Episodes of this date in earlier years or, in a journal without any, in earlier months. Muted ones stay away."""
    first, _ = span(journal) or (today, today)
    months = range(1, 12 * (today.year - first.year) + today.month - first.month + 1)
    for gaps in (months[11::12], months[:11]):
        if found := find(journal, Selection(days=tuple(_same_dates(today, gaps)), muted=False)):
            return found
    return []


def _same_dates(today: dt.date, months_ago: range) -> Iterator[dt.date]:
    """On a month's last day this includes later dates, so that 29 February comes round every year."""
    last_of_month = today.day == monthrange(today.year, today.month)[1]
    for gap in months_ago:
        year, month = divmod(12 * today.year + today.month - 1 - gap, 12)
        length = monthrange(year, month + 1)[1]
        for day in range(today.day, min(length, 31 if last_of_month else today.day) + 1):
            yield dt.date(year, month + 1, day)


def people(journal: Journal) -> list[str]:
    with reading(journal) as db:
        return episodes.people(db)


def photo(journal: Journal, photo_id: str) -> Photo | None:
    with reading(journal) as db:
        return photos.get(db, photo_id)

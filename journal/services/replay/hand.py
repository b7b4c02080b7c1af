"""The day's cards as they stand. Nothing here waits for the learner, so Today can ask."""

import datetime as dt
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from journal.learning.replay import care, priority
from journal.model.arrays import Flags, Floats, Ints
from journal.model.episode import Episode, Selection
from journal.model.journal import Journal
from journal.model.replay import Offer, Replay
from journal.store import episodes, records, replay
from journal.store.columns import Connection
from journal.store.database import reading

Status = Literal["waiting", "done", "skipped"]
_INVITING_DAYS = 14  # Today only invites for the sake of recent episodes, so an old import stays quiet


@dataclass(frozen=True)
class Card:
    """An episode brought back, with what the learner had to say about it."""

    offer: Offer
    episode: Episode
    status: Status


def cards(db: Connection, offers: Sequence[Offer], today: dt.date) -> list[Card]:
    """Today's offers as cards, less any since muted or binned, and any that it is no longer kind to show."""
    ids = tuple(offer.episode for offer in offers)
    found = {episode.id: episode for episode in episodes.select(db, Selection(ids=ids, muted=False))}
    status: dict[str, Status] = {
        one.episode: "skipped" if one.skipped else "done" for one in records.find(db, Replay, day=today)
    }
    low, after_pain = _is_low(db, today), False
    kept = []
    for offer in offers:
        if episode := found.get(offer.episode):
            card, tone = Card(offer, episode, status.get(episode.id, "waiting")), tones([episode])
            if card.status != "waiting" or care.bearable(tone, low=low, after_pain=after_pain)[0]:
                kept.append(card)
                after_pain |= bool(tone[0] <= care.PAINFUL)
    return kept


def is_inviting(journal: Journal, today: dt.date) -> bool:
    """Whether there is a card to look at, and none has been answered or skipped yet today."""
    with reading(journal) as db:
        if records.find(db, Replay, day=today):
            return False
        recent = _since(db, today, _INVITING_DAYS)
        if dealt := replay.offers(db, today, today):
            return bool(recent and cards(db, dealt, today))
        index = {episode.id: position for position, episode in enumerate(recent)}
        muted = np.array([episode.muted for episode in recent], bool)
        found = pool(db, index, _days(recent), tones(recent), muted, replay.looks(db, tuple(index)), today)
        return bool(found.available(today.toordinal()).any())


def is_holding_back(journal: Journal, today: dt.date) -> bool:
    """Whether recent days are low, so that painful episodes are waiting."""
    with reading(journal) as db:
        return _is_low(db, today)


def pool(
    db: Connection,
    index: Mapping[str, int],
    day: Ints,
    tone: Floats,
    muted: Flags,
    looks: Sequence[tuple[str, dt.date, bool]],
    today: dt.date,
) -> priority.Pool:
    """Episodes, given by their positions in `index`, with what replay has done with them so far."""
    count, due = priority.schedule(
        day, ((index[episode], when.toordinal(), skipped) for episode, when, skipped in looks if episode in index)
    )
    yesterday = today - dt.timedelta(1)
    offers, answered = replay.offers(db, dt.date.min, yesterday), {look[:2] for look in looks}
    passed_over = np.zeros_like(day)
    for episode, times in Counter(one.episode for one in offers if (one.episode, one.day) not in answered).items():
        if episode in index:
            passed_over[index[episode]] = times
    after_pain = any(offer.painful and offer.day == yesterday for offer in offers)
    return priority.Pool(day, tone, muted, count, due, passed_over, after_pain)


def tones(some: Sequence[Episode]) -> Floats:
    """How much each may hurt to read."""
    ratings = np.array([(episode.reward, episode.hindsight, episode.state) for episode in some], float)
    return care.tone_of(*ratings.reshape(-1, 3).T)


def _is_low(db: Connection, today: dt.date) -> bool:
    recent = _since(db, today, care.RECENT_DAYS)
    return care.is_low(_days(recent), tones(recent), today.toordinal())


def _days(some: Sequence[Episode]) -> Ints:
    return np.array([episode.day.toordinal() for episode in some], np.int64)


def _since(db: Connection, today: dt.date, days: int) -> list[Episode]:
    return list(episodes.select(db, Selection(first=today - dt.timedelta(days), last=today)))

"""What replay needs beyond flat records: the cards dealt, and how often each episode has been looked at."""

import datetime as dt
from collections.abc import Sequence

from journal.model.replay import Offer, Reflection
from journal.store.columns import AMONG, Connection, quoted
from journal.store.records import as_row, field_names, upsert

_KEEP_OFFERS = dt.timedelta(days=120)


def offers(db: Connection, first: dt.date, last: dt.date) -> list[Offer]:
    """The cards of some days, in the order of dealing."""
    query = f"SELECT {quoted(field_names(Offer))} FROM offers WHERE day BETWEEN ? AND ? ORDER BY rowid"
    return [Offer(*row) for row in db.execute(query, [first, last])]


def put_offers(db: Connection, dealt: Sequence[Offer], today: dt.date) -> None:
    """Store cards, and forget the names on older ones. Yesterday's may still be today's in another time zone."""
    for offer in dealt:
        upsert(db, "offers", as_row(offer), "episode, day")
    db.execute("DELETE FROM offers WHERE day < ?", [today - _KEEP_OFFERS])
    db.execute("UPDATE offers SET subject = '', earlier = '[]' WHERE day < ?", [today - dt.timedelta(1)])


def looks(db: Connection, episode_ids: tuple[str, ...] | None = None) -> list[tuple[str, dt.date, bool]]:
    """Episode, day and whether it was skipped, for each day that one was replayed or reflected on. Oldest first."""
    among = "TRUE" if episode_ids is None else f"episode {AMONG}"
    rows = db.execute(
        f"""SELECT episode, +day, min(skipped) FROM (
            SELECT episode, day, skipped FROM replays WHERE {among}
            UNION ALL SELECT episode, day, FALSE FROM reflections WHERE {among}
        ) GROUP BY episode, day ORDER BY day""",
        [] if episode_ids is None else [episode_ids] * 2,
    )
    return [(episode, dt.date.fromisoformat(day), bool(skipped)) for episode, day, skipped in rows]


def reflections(db: Connection, episode_ids: tuple[str, ...]) -> list[Reflection]:
    """The reflections on some episodes, oldest first."""
    query = f"SELECT {quoted(field_names(Reflection))} FROM reflections WHERE episode {AMONG} ORDER BY day, rowid"
    return [Reflection(*row) for row in db.execute(query, [episode_ids])]


def drafted(db: Connection, prefix: str) -> list[str]:
    """What follows the prefix in each topic that has unsaved text."""
    rows = db.execute("SELECT topic, text FROM drafts WHERE instr(topic, ?) = 1 AND text IS NOT NULL", [prefix])
    return [topic.removeprefix(prefix) for topic, text in rows if text.strip()]

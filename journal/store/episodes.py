"""Reading and writing episodes, each with its actions, people, goal ratings and photos."""

import datetime as dt
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from operator import attrgetter
from typing import Any, TypeVar

from journal.errors import InvalidInputError
from journal.model.episode import Action, Episode, Rating, Selection
from journal.model.text import fold, name_key, tidy_name
from journal.store import habits
from journal.store.columns import AMONG, Connection, quoted, slots
from journal.store.selection import condition

Part = TypeVar("Part")

IN_ORDER = "day {0}, after_midnight {0}, time {0}, number {0}"
_COLUMNS = (
    "id", "day", "after_midnight", "time", "zone", "reward", "hindsight", "state",
    "starred", "muted", "binned_at", "created_at", "note",
)  # fmt: skip
_BATCH = 2000


def select(
    db: Connection, selection: Selection, *, newest_first: bool = False, limit: int = -1, offset: int = 0
) -> Iterator[Episode]:
    """Episodes in order of time. They are read in batches, so a whole journal can stream through."""
    clause, values = condition(selection)
    order = IN_ORDER.format("DESC" if newest_first else "ASC")
    rows = db.execute(
        f"SELECT number, revision, {quoted(_COLUMNS)} FROM episodes WHERE {clause} ORDER BY {order} LIMIT ? OFFSET ?",
        [*values, limit, offset],
    )
    while batch := rows.fetchmany(_BATCH):
        numbers = tuple(row[0] for row in batch)
        actions = _parts(db, numbers, Action, "name, amount FROM actions JOIN habits ON habit = number")
        people = _parts(db, numbers, Rating, "name, reward FROM company")
        goals = _parts(db, numbers, Rating, "name, reward FROM goal_ratings")
        photos = _parts(db, numbers, str, "photo FROM episode_photos")
        for number, revision, *cells in batch:
            yield Episode(
                **dict(zip(_COLUMNS, cells, strict=True)),
                actions=actions.get(number, ()),
                people=people.get(number, ()),
                goals=goals.get(number, ()),
                photos=photos.get(number, ()),
                revision=revision,
            )


def _parts(
    db: Connection, numbers: tuple[int, ...], make: Callable[..., Part], source: str
) -> dict[int, tuple[Part, ...]]:
    parts = defaultdict(list)
    made: dict[Any, Part] = {}  # the same few actions recur all through a diary
    for row in db.execute(f"SELECT episode, {source} WHERE episode {AMONG} ORDER BY episode, position", [numbers]):
        cells = row[1:]
        if cells not in made:
            made[cells] = make(*cells)
        parts[row[0]].append(made[cells])
    return {number: tuple(found) for number, found in parts.items()}


def get(db: Connection, episode_id: str) -> Episode | None:
    """One episode, whether or not it is in the bin."""
    return next(select(db, Selection(ids=(episode_id,), binned=None)), None)


def count(db: Connection, selection: Selection) -> int:
    clause, values = condition(selection)
    return int(db.execute(f"SELECT count(*) FROM episodes WHERE {clause}", values).fetchone()[0])


def span(db: Connection) -> tuple[dt.date, dt.date] | None:
    """The first and last logged days."""
    query = "SELECT day FROM episodes WHERE binned_at IS NULL ORDER BY day {} LIMIT 1"
    first, last = (db.execute(query.format(way)).fetchone() for way in ("ASC", "DESC"))
    return (first[0], last[0]) if first else None


def latest_days(db: Connection, last: dt.date, most: int) -> list[dt.date]:
    """The logged days up to `last`, newest first."""
    query = "SELECT DISTINCT day FROM episodes WHERE day <= ? AND binned_at IS NULL ORDER BY day DESC LIMIT ?"
    return [day for (day,) in db.execute(query, [last, most])]


def daily_rewards(db: Connection, first: dt.date, last: dt.date) -> dict[dt.date, float | None]:
    query = """SELECT day, avg(coalesce(hindsight, reward)) FROM episodes
        WHERE day BETWEEN ? AND ? AND binned_at IS NULL GROUP BY day ORDER BY day"""
    return dict(db.execute(query, [first, last]))


def people(db: Connection) -> list[str]:
    """Everyone who is on an episode, most often first."""
    return [name for (name,) in db.execute("SELECT min(name) FROM company GROUP BY key ORDER BY count(*) DESC, key")]


def put(db: Connection, episodes: Sequence[Episode]) -> None:
    """Store episodes, each in place of any with its id. Their photos and goals must be stored already.

    New habit names become habits. A habit or person named twice in one episode is kept once, with amounts added up.
    """
    habit = habits.numbers(db, (action.name for episode in episodes for action in episode.actions))
    db.executemany(
        f"""INSERT INTO episodes (revision, {quoted(_COLUMNS)}) VALUES (1, {slots(_COLUMNS)})
        ON CONFLICT (id) DO UPDATE SET revision = revision + 1,
        ({quoted(_COLUMNS[1:])}) = ({", ".join(f"excluded.{name}" for name in _COLUMNS[1:])})""",
        map(attrgetter(*_COLUMNS), episodes),
    )
    ids = tuple(episode.id for episode in episodes)
    number = dict(db.execute(f"SELECT id, number FROM episodes WHERE id {AMONG}", [ids]))
    for table in ("actions", "company", "goal_ratings", "episode_photos", "folded_notes"):
        db.execute(f"DELETE FROM {table} WHERE episode {AMONG}", [tuple(number.values())])

    def each(part: str) -> Iterator[tuple[int, int, Any]]:
        return ((number[one.id], place, item) for one in episodes for place, item in enumerate(getattr(one, part)))

    db.executemany(
        """INSERT INTO actions VALUES (?, ?, ?, ?)
        ON CONFLICT DO UPDATE SET amount = coalesce(amount + excluded.amount, amount, excluded.amount)""",
        ((row, habit[action.name], place, action.amount) for row, place, action in each("actions")),
    )
    db.executemany(
        """INSERT OR IGNORE INTO company
        VALUES (?1, ?2, coalesce((SELECT name FROM company WHERE key = ?2 LIMIT 1), ?3), ?4, ?5)""",
        ((row, name_key(who.name), tidy_name(who.name), place, who.reward) for row, place, who in each("people")),
    )
    goals = {name for (name,) in db.execute("SELECT name FROM goals")}
    if unknown := {goal.name for _, _, goal in each("goals")} - goals:
        raise InvalidInputError(f"There is no goal called {min(unknown)}.")
    db.executemany(
        "INSERT OR IGNORE INTO goal_ratings VALUES (?, ?, ?, ?)",
        ((row, goal.name, place, goal.reward) for row, place, goal in each("goals")),
    )
    db.executemany(
        "INSERT OR IGNORE INTO episode_photos VALUES (?, ?, ?)",
        ((row, photo, place) for row, place, photo in each("photos")),
    )
    db.executemany(
        "INSERT INTO folded_notes VALUES (?, ?)", ((number[one.id], fold(one.note)) for one in episodes if one.note)
    )


def purge(db: Connection, selection: Selection) -> int:
    """Delete episodes for good, with all that hangs on them, and say how many went."""
    clause, values = condition(selection)
    return db.execute(f"DELETE FROM episodes WHERE {clause}", values).rowcount

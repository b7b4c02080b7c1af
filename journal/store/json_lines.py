"""The long lists of the JSON export, encoded by SQLite. That is three times as fast as making an Episode of each.

A test holds these to the fields of `Episode` and `Origin`.
"""

from collections.abc import Iterator

from journal.model.episode import Selection
from journal.model.transfer import FORMAT
from journal.store.columns import Connection
from journal.store.episodes import IN_ORDER
from journal.store.selection import condition


def _list(item: str, source: str) -> str:
    return f"(SELECT json_group_array({item} ORDER BY position) FROM {source} WHERE episode = episodes.number)"


def _flag(column: str) -> str:
    return f"iif({column}, json('true'), json('false'))"


_RATING = "json_object('name', name, 'reward', reward)"
_ACTIONS = _list("json_object('name', name, 'amount', amount)", "actions JOIN habits ON habit = habits.number")
_EPISODE = f"""json_object(
    'id', id, 'day', day, 'time', time, 'reward', reward, 'state', state, 'note', note, 'actions', {_ACTIONS},
    'people', {_list(_RATING, "company")}, 'goals', {_list(_RATING, "goal_ratings")},
    'photos', {_list("photo", "episode_photos")}, 'hindsight', hindsight, 'starred', {_flag("starred")},
    'muted', {_flag("muted")}, 'after_midnight', {_flag("after_midnight")}, 'zone', zone,
    'binned_at', binned_at, 'created_at', created_at
)"""
_ORIGIN = """json_object(
    'source', source, 'slot', slot, 'day', day, 'as_of', as_of, 'episode', episode, 'marks', json(marks),
    'habits', json(habits), 'amounts', json(amounts), 'pictures', json(pictures), 'id', id
)"""


def episodes(db: Connection, selection: Selection, *, newest_first: bool = False) -> Iterator[bytes]:
    clause, values = condition(selection)
    order = IN_ORDER.format("DESC" if newest_first else "ASC")
    query = f"SELECT CAST({_EPISODE} AS BLOB) FROM episodes WHERE {clause} ORDER BY {order}"
    for (line,) in db.execute(query, values):
        yield line


def origins(db: Connection, selection: Selection) -> Iterator[bytes]:
    """Origins, except those in our own exports, which matter only to the journal that imported them."""
    clause, values = condition(selection)
    among = f"AND episode IN (SELECT id FROM episodes WHERE {clause})" if values else ""
    query = f"SELECT CAST({_ORIGIN} AS BLOB) FROM origins WHERE source != ? {among} ORDER BY rowid"
    for (line,) in db.execute(query, [FORMAT, *values]):
        yield line

"""The one thing that the meter needs beyond the history: which app each day came from."""

import json

from journal.store.columns import Connection


def days_by_source(db: Connection) -> list[list[int]]:
    """For each app that was imported from, and for this one, the days that it logged as date ordinals."""
    rows = db.execute(
        """SELECT json_group_array(DISTINCT CAST(julianday(episodes.day) - 1721424.5 AS INTEGER))
        FROM episodes LEFT JOIN origins ON origins.episode = episodes.id WHERE binned_at IS NULL GROUP BY source"""
    )
    return [json.loads(days) for (days,) in rows]

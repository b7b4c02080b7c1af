"""Episodes for tests, with days counted back from a fixed today."""

import datetime as dt

from journal.model.episode import Action, Episode, Rating
from journal.store import episodes
from journal.store.database import writing

TODAY = dt.date(2026, 6, 15)  # a Monday


def ago(days, today=TODAY):
    return today - dt.timedelta(days)


def episode(days_ago, reward=None, *did, people=(), today=TODAY, **fields):
    company = tuple(map(Rating, people))
    return Episode(ago(days_ago, today), reward, actions=tuple(map(Action, did)), people=company, **fields)


def store(journal, *some):
    with writing(journal) as db:
        episodes.put(db, some)
    return some

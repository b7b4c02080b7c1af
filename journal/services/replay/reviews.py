"""Looking back over a week, a month or a year."""

import datetime as dt
from dataclasses import dataclass

import numpy as np

from journal.learning.replay import care, firsts
from journal.learning.replay.lessons import TrackRecord
from journal.learning.replay.moves import Move, moves
from journal.learning.replay.periods import Period, holding, moments
from journal.learning.values import HabitValue
from journal.model.episode import Episode, Selection
from journal.model.history import History
from journal.model.journal import Journal
from journal.model.progress import Progress, unwatched
from journal.model.replay import ReviewNote, Span
from journal.services import history as histories
from journal.services import refits
from journal.services.cache import remembered
from journal.services.explore import limits
from journal.services.learning import learn
from journal.services.replay import following
from journal.store import episodes, records
from journal.store.database import reading, writing

_NOTABLE_MOVE = 0.05  # points


@dataclass(frozen=True)
class Moment:
    """An episode that stood out, and its TD error if it has one."""

    episode: Episode
    surprise: float | None


@dataclass(frozen=True)
class Review:
    """A period at a glance. No muted episode is named in it."""

    days_logged: int
    reward: float | None  # the mean of its days
    reward_before: float | None  # the same for the period before
    best: list[Moment]
    hardest: list[Moment]
    surprises: list[Moment]
    unrated: list[Moment]
    held_back: bool
    new_things: list[tuple[str, dt.date]]
    lessons: list[TrackRecord]  # those made or met in the period, with only its days


def periods(journal: Journal, span: Span, today: dt.date) -> list[Period]:
    """Those that have an episode or some writing, newest first."""
    with reading(journal) as db:
        written = [note.day.toordinal() for note in records.find(db, ReviewNote, span=span)]
    return holding([*histories.load(journal).day.tolist(), *written], span, today)


def review(journal: Journal, period: Period, today: dt.date) -> Review:
    learned = learn(journal)
    history = learned.history
    error = learned.fit.episodes.error if history.ids else history.reward
    found = moments(history, error, period, today.toordinal())
    ids = tuple(history.ids[position] for position in (*found.best, *found.hardest, *found.surprises, *found.unrated))
    with reading(journal) as db:
        by_id = {episode.id: episode for episode in episodes.select(db, Selection(ids=ids, muted=False))}

    def shown(positions: list[int]) -> list[Moment]:
        return [
            Moment(by_id[history.ids[at]], None if np.isnan(error[at]) else float(error[at]))
            for at in positions
            if history.ids[at] in by_id
        ]

    return Review(
        days_logged=len(np.unique(history.day[period.holds(history.day)])),
        reward=_mean_reward(history, period),
        reward_before=_mean_reward(history, period.previous),
        best=shown(found.best),
        hardest=shown(found.hardest),
        surprises=shown(found.surprises),
        unrated=shown(found.unrated),
        held_back=found.held_back,
        new_things=_new_things(history, period),
        lessons=_lessons(journal, period, today),
    )


def values_moved(journal: Journal, period: Period, progress: Progress = unwatched) -> list[Move]:
    """Habit values as they stood before a period and at its end, both learned with today's settings."""
    learned = learn(journal)
    diary, discount = learned.diary, learned.settings.discount

    def values_on(day: int, done: float) -> list[HabitValue]:
        progress(done, "Comparing what was known before and after")
        if np.all(diary.days <= day):
            return learned.fit.values(discount)
        return refits.values(journal, ("values on", day), diary.until(day), learned.fit.learning_rate, discount)

    def compare() -> list[Move]:
        before, after = values_on(period.first.toordinal() - 1, 0), values_on(period.last.toordinal(), 0.5)
        return moves(before, after, _NOTABLE_MOVE)

    return remembered(journal, "values moved", (learned.fit, discount, period), compare)


def notes(journal: Journal, period: Period) -> list[ReviewNote]:
    with reading(journal) as db:
        return records.find(db, ReviewNote, span=period.span, day=period.first)


def write(journal: Journal, period: Period, text: str) -> None:
    """Add to a period's review. The same words twice are kept once."""
    with writing(journal) as db:
        if not records.find(db, ReviewNote, span=period.span, day=period.first, text=text):
            records.put(db, ReviewNote(period.span, period.first, text))


def _new_things(history: History, period: Period) -> list[tuple[str, dt.date]]:
    """First tries, oldest first. A first migraine or a first sad day is not something that was tried."""
    chosen = {habit.name for habit in history.habits if limits.is_mine_to_choose(habit)}
    shown = period.holds(history.day) & ~history.muted
    tried = sorted((at, name) for name, at in firsts.first_tries(history).items() if shown[at] and name in chosen)
    return [(name, dt.date.fromordinal(history.day[at])) for at, name in tried]


def _mean_reward(history: History, period: Period) -> float | None:
    inside = period.holds(history.day)
    _, means = care.day_means(history.day[inside], history.reward[inside])
    return float(means.mean()) if len(means) else None


def _lessons(journal: Journal, period: Period, today: dt.date) -> list[TrackRecord]:
    within = [
        TrackRecord(record.lesson, [one for one in record.chances if period.first <= one.day <= period.last])
        for record in following.track_records(journal, today)
    ]
    return [record for record in within if record.chances or period.first <= record.lesson.day <= period.last]

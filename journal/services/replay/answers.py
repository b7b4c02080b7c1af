"""Answering a card, and looking after what was written."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from journal.errors import ConflictError, InvalidInputError
from journal.model.episode import Episode, Selection
from journal.model.journal import Journal
from journal.model.replay import Lesson, Reflection, Replay, ReviewNote
from journal.services.replay import lessons
from journal.store import drafts, episodes, records, replay
from journal.store.columns import Connection
from journal.store.database import reading, writing

Writing = Reflection | ReviewNote
# A draft's topic is one of these and then the episode's id.
REFLECTION_TOPIC, LESSON_TOPIC = "reflection-", "lesson-"


def answer(
    journal: Journal,
    episode_id: str,
    today: dt.date,
    *,
    text: str = "",
    question: str = "",
    hindsight: float | None = None,
    lesson: Lesson | None = None,
) -> None:
    """Record a look at an episode, with any reflection, new rating and lesson. Doing it twice stores it once.

    Only a new rating reaches the learner, where it takes the place of the first.
    """
    with writing(journal) as db:
        episode = _existing(db, episode_id)
        if text.strip() and not records.find(db, Reflection, episode=episode_id, day=today, text=text):
            records.put(db, Reflection(episode_id, today, text, question))
        if hindsight is not None and hindsight != episode.hindsight:
            episodes.put(db, [replace(episode, hindsight=hindsight)])
        if lesson:
            lessons.put_new(db, replace(lesson, episode=episode_id))
        _mark(db, episode_id, today, skipped=False)


def skip(journal: Journal, episode_id: str, today: dt.date) -> None:
    """Put an episode aside for a month or more."""
    with writing(journal) as db:
        _existing(db, episode_id)
        if not records.find(db, Replay, episode=episode_id, day=today):
            _mark(db, episode_id, today, skipped=True)


def reflections(journal: Journal, episode_ids: Iterable[str]) -> dict[str, list[Reflection]]:
    """Each episode's reflections, oldest first, in one query. An episode with none is left out."""
    found = defaultdict(list)
    with reading(journal) as db:
        for reflection in replay.reflections(db, tuple(episode_ids)):
            found[reflection.episode].append(reflection)
    return dict(found)


def rewrite(journal: Journal, written: Writing, text: str) -> None:
    """Change some writing, unless it has changed elsewhere since it was read."""
    with writing(journal) as db:
        if records.find(db, type(written), id=written.id) not in ([written], [replace(written, text=text)]):
            raise ConflictError("This was changed somewhere else while you were editing it.")
        records.put(db, replace(written, text=text))


def delete(journal: Journal, written: Writing) -> None:
    with writing(journal) as db:
        records.delete(db, type(written), written.id)
        drafts.drop_about(db, (written.id,))


def unfinished(journal: Journal) -> list[Episode]:
    """Episodes about which a reflection or a lesson was begun and not saved."""
    with reading(journal) as db:
        ids = (*replay.drafted(db, REFLECTION_TOPIC), *replay.drafted(db, LESSON_TOPIC))
        return list(episodes.select(db, Selection(ids=ids, muted=False)))


def has_draft(journal: Journal, topic: str) -> bool:
    with reading(journal) as db:
        return "" in replay.drafted(db, topic)


def _mark(db: Connection, episode_id: str, today: dt.date, *, skipped: bool) -> None:
    earlier = records.find(db, Replay, episode=episode_id, day=today) or [Replay(episode_id, today)]
    records.put(db, replace(earlier[0], skipped=skipped))


def _existing(db: Connection, episode_id: str) -> Episode:
    episode = episodes.get(db, episode_id)
    if episode is None:
        raise InvalidInputError("That episode is no longer in the journal.")
    return episode

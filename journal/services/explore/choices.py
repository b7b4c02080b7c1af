"""Answering suggestions, and following up those that were accepted."""

import datetime as dt
from dataclasses import dataclass, replace

from journal.errors import InvalidInputError
from journal.model.episode import Action, Selection
from journal.model.explore import Answer, Choice, Idea, SuggestionKind
from journal.model.habit import Habit
from journal.model.journal import Journal
from journal.model.text import name_key
from journal.services import episodes as logging
from journal.services.explore import experiments, ideas, limits
from journal.store import episodes, habits, records
from journal.store.columns import Connection
from journal.store.database import reading, writing

PUT_OFF_DAYS = 14
FOLLOW_UP_DAYS = 30  # after which an accepted suggestion is quietly let go


@dataclass(frozen=True)
class Suggestion:
    """One thing to do: an idea, or else one of my habits."""

    name: str
    kind: SuggestionKind
    reason: str = ""
    idea: Idea | None = None

    @property
    def subject(self) -> str:
        """What answers to it are about."""
        return _subject(self.idea.id if self.idea else None, self.name)


@dataclass(frozen=True)
class Answered:
    """A suggestion and the answer that stands."""

    suggestion: Suggestion
    choice: Choice


def everything(journal: Journal) -> list[Choice]:
    """Every answer, oldest first."""
    with reading(journal) as db:
        return sorted(records.find(db, Choice), key=lambda choice: choice.day)


def standing(journal: Journal) -> dict[str, Answered]:
    """The latest answer on each subject."""
    known = ideas.everything(journal)
    latest = {_subject(choice.idea, choice.habit): choice for choice in everything(journal)}
    found = {}
    for subject, choice in latest.items():
        idea = known.get(choice.idea or "")
        if name := (idea.name if idea else choice.habit):
            found[subject] = Answered(Suggestion(name, choice.kind, idea=idea), choice)
    return found


def set_aside(journal: Journal, today: dt.date) -> list[Answered]:
    """What has been refused, or is still put off."""
    return [
        each
        for each in standing(journal).values()
        if each.choice.answer == "refused" or (each.choice.answer == "put off" and today < (each.choice.until or today))
    ]


def waiting(journal: Journal, today: dt.date) -> list[Answered]:
    """Accepted suggestions that have not been done yet, the latest first. Ticking the habit does one too."""
    first = today - dt.timedelta(FOLLOW_UP_DAYS)
    accepted = [
        each for each in standing(journal).values() if each.choice.answer == "accepted" and each.choice.day > first
    ]
    if not accepted:
        return []
    with reading(journal) as db:
        last_done = {name_key(name): day for name, day in sorted(habits.days_done(db, first, today))}
        barred = {name_key(habit.name) for habit in habits.everything(db) if not limits.may_suggest(habit)}
    if running := experiments.current(journal, today):
        barred.add(name_key(running.habit))
    return [
        each
        for each in sorted(accepted, key=lambda each: each.choice.day, reverse=True)
        if (key := name_key(each.suggestion.name)) not in barred and last_done.get(key, first) < each.choice.day
    ]


def answer(journal: Journal, suggestion: Suggestion, given: Answer, today: dt.date) -> None:
    """Accept, put off, refuse for good, or withdraw an earlier answer. The same answer twice is stored once."""
    until = today + dt.timedelta(PUT_OFF_DAYS) if given == "put off" else None
    with writing(journal) as db:
        choice = replace(_about(db, suggestion, given, today), until=until)
        if not _is_repeat(db, choice):
            records.put(db, choice)


def did(journal: Journal, suggestion: Suggestion, now: dt.datetime, day: dt.date | None = None) -> None:
    """Turn a suggestion into an episode, for now or for an earlier day. An idea becomes a habit."""
    episode = replace(logging.begin(journal, now, day), actions=(Action(suggestion.name),))
    with writing(journal) as db:
        choice = _about(db, suggestion, "done", episode.day)
        habit = habits.named(db, suggestion.name)
        if habit is None:
            habit = Habit(suggestion.name, group=suggestion.idea.area.title() if suggestion.idea else "")
            habits.put(db, habit)
        logged = next(episodes.select(db, Selection(habits=(habit.name,), days=(episode.day,))), None)
        if logged is None:
            episodes.put(db, [episode])
        choice = replace(choice, habit=habit.name, episode=(logged or episode).id)
        if not _is_repeat(db, choice):
            records.put(db, choice)


def _subject(idea: str | None, habit: str | None) -> str:
    return f"idea {idea}" if idea else f"habit {habit}"


def _about(db: Connection, suggestion: Suggestion, given: Answer, day: dt.date) -> Choice:
    if suggestion.idea:
        return Choice(day, given, suggestion.kind, idea=suggestion.idea.id)
    habit = habits.named(db, suggestion.name)
    if habit is None:
        raise InvalidInputError(f"There is no longer a habit called {suggestion.name}.")
    return Choice(day, given, suggestion.kind, habit=habit.name)


def _is_repeat(db: Connection, choice: Choice) -> bool:
    about = {"idea": choice.idea} if choice.idea else {"idea": None, "habit": choice.habit}
    return any(replace(last, id=choice.id) == choice for last in records.find(db, Choice, **about)[-1:])

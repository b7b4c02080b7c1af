"""When a lesson's situation comes up, and how following it has gone."""

import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from journal.learning.diary import weekday_of
from journal.learning.replay.care import day_means
from journal.model.arrays import Flags
from journal.model.episode import Episode
from journal.model.history import History
from journal.model.replay import Lesson, Situation, StateBand
from journal.model.text import name_key

_BAND_EDGE = 0.5  # states from here outwards show as low or high
_LOOK_AFTER_DAYS, _LOOK_AFTER_TIMES = 14, 3


@dataclass(frozen=True)
class Chance:
    """A day on which a lesson's situation came up."""

    day: dt.date
    followed: bool | None  # None is not known
    reward: float | None


@dataclass(frozen=True)
class TrackRecord:
    """A lesson and every chance to follow it, oldest first."""

    lesson: Lesson
    chances: Sequence[Chance]

    def times(self, followed: bool | None) -> int:
        return sum(chance.followed is followed for chance in self.chances)

    def reward(self, followed: bool) -> float | None:
        """The mean reward of the days on which it was followed, or was not."""
        rewards = [one.reward for one in self.chances if one.followed is followed and one.reward is not None]
        return fmean(rewards) if rewards else None

    def wants_a_look(self, today: dt.date) -> bool:
        """Whether it has had a fair trial since it was made or last kept."""
        last = self.lesson.kept_on or self.lesson.day
        tried = sum(chance.day > last for chance in self.chances)
        return not self.lesson.retired_on and (today - last).days >= _LOOK_AFTER_DAYS and tried >= _LOOK_AFTER_TIMES


def band(state: float) -> StateBand:
    return "low" if state <= -_BAND_EDGE else "high" if state >= _BAND_EDGE else "steady"


def situations_of(episode: Episode) -> list[Situation]:
    """Every situation that an episode was in."""
    return [
        *([] if episode.state is None else [Situation(state=band(episode.state))]),
        *(Situation(person=person.name) for person in episode.people),
        *(Situation(habit=action.name) for action in episode.actions if action.amount is None or action.amount > 0),
        Situation(weekday=episode.day.weekday()),
    ]


def came_up(situation: Situation, episodes: Sequence[Episode]) -> bool:
    """Whether any of some episodes was in a situation. Names match whatever their case."""

    def key(one: Situation) -> tuple[object, ...]:
        return one.state, one.weekday, name_key(one.habit or ""), name_key(one.person or "")

    return any(key(other) == key(situation) for episode in episodes for other in situations_of(episode))


def track(lesson: Lesson, checks: Mapping[dt.date, bool], history: History, today: dt.date) -> TrackRecord:
    """A lesson's record. Unlogged days are unknown, and a day is never held against it before it is over.

    The day on which it was made counts only if I said how it went: the situation may have come before the lesson.
    """
    last = min(today, lesson.retired_on or today)
    during = (history.day >= lesson.day.toordinal()) & (history.day <= last.toordinal())

    def days(episodes: Flags) -> set[dt.date]:
        return set(map(dt.date.fromordinal, history.day[during & episodes].tolist()))

    said = {day: followed for day, followed in checks.items() if lesson.day <= day <= last}
    logged = days(_in_situation(Situation(habit=lesson.shown_by), history)) if lesson.shown_by else set()
    rated, means = day_means(history.day[during], history.reward[during])
    rewards = dict(zip(rated.tolist(), means.tolist(), strict=True))

    def followed(day: dt.date) -> bool | None:
        if day in said or not lesson.shown_by or (day == today and day not in logged):
            return said.get(day)
        return (day in logged) != lesson.by_skipping

    chances = (days(_in_situation(lesson.situation, history)) - {lesson.day}) | set(said)
    return TrackRecord(lesson, [Chance(day, followed(day), rewards.get(day.toordinal())) for day in sorted(chances)])


def _in_situation(situation: Situation, history: History) -> Flags:
    if situation.weekday is not None:
        return np.isin(weekday_of(history.day), situation.weekday)
    if situation.state is not None:
        states = np.unique(history.state[~np.isnan(history.state)])
        return np.isin(history.state, [state for state in states if band(state) == situation.state])
    if situation.habit is not None:
        episodes, targets = history.done
        matches = [habit.name == situation.habit for habit in history.habits]
    else:
        episodes, targets = history.company.episode, history.company.target
        matches = [name_key(person) == name_key(situation.person or "") for person in history.people]
    found = np.zeros(len(history.ids), bool)
    found[episodes[np.array(matches, bool)[targets]]] = True
    return found

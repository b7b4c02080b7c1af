"""Simulated diaries in which an answer can be planted. As they come, there is nothing in them to find."""

import datetime as dt

import numpy as np

from journal.learning.diary import Diary, weekday_of
from journal.model.episode import Action, Episode, Rating
from journal.model.goal import Goal
from journal.model.habit import Habit
from journal.model.history import History, Links
from journal.simulation.lives import wander
from journal.store import episodes, records
from journal.store.database import writing

LAST_DAY = dt.date(2026, 6, 28)  # a Sunday


def rounded(mood):
    return np.clip(np.round(mood), -2, 2)


def known(number):
    return None if np.isnan(number) else float(number)


class Life:
    """Mood that carries over and drifts for months, and habits that come and go for weeks, with no link between."""

    def __init__(self, seed, days=365, habits=12, missing=0.1, last=LAST_DAY):
        self.rng = np.random.default_rng(seed)
        self.day = np.arange(-days, 0) + last.toordinal() + 1
        self.weekend = weekday_of(self.day) >= 5
        self.names = [f"habit {number}" for number in range(habits)]
        self.mood = self.another_mood()
        self.state = np.full(days, np.nan)
        self.urge = self.rng.uniform(-2, 0.3, habits) + wander(self.rng, (days, habits), 0.95)
        self.done = self.drawn(self.urge)
        self.logged = self.rng.random(days) >= missing
        self.logged[[0, -1]] = True
        self.goals = {}  # a Goal, and its ratings with NaN for none

    def another_mood(self):
        shape = self.day.shape
        slow = 0.35 * wander(self.rng, shape, 0.99) + 0.45 * wander(self.rng, shape, 0.6)
        return 0.2 + slow + self.rng.normal(0, 0.45, shape)

    def drawn(self, urge):
        return self.rng.random(urge.shape) < 1 / (1 + np.exp(-urge))

    def choose(self, habit, share):
        """Do a habit on a share of days, by lot."""
        self.done[:, habit] = self.rng.random(len(self.day)) < share
        return self.done[:, habit]

    def log_states(self):
        """Note each morning's state, as a rough reading of mood so far."""
        self.state = rounded(self.mood + self.rng.normal(0, 0.6, self.day.shape))

    def diary(self):
        kept = self.logged
        episode, habit = np.nonzero(self.done[kept])
        return Diary.from_episodes(
            day=self.day[kept],
            reward=rounded(self.mood)[kept],
            state=self.state[kept],
            action_episode=episode,
            action_habit=habit,
            action_amount=np.full(len(habit), np.nan),
            habits=self.names,
        )

    def history(self):
        kept, count = self.logged, int(self.logged.sum())
        episode, habit = np.nonzero(self.done[kept])
        ratings = np.reshape(list(self.goals.values()), (len(self.goals), len(kept))).T[kept]
        rated = np.nonzero(~np.isnan(ratings))
        return History(
            stamp=0,
            ids=tuple(map(str, range(count))),
            day=self.day[kept],
            first_reward=rounded(self.mood)[kept],
            hindsight=np.full(count, np.nan),
            state=self.state[kept],
            muted=np.zeros(count, bool),
            habits=tuple(map(Habit, self.names)),
            actions=Links(episode, habit, np.full(len(habit), np.nan)),
            people=(),
            company=Links(episode[:0], episode[:0], np.zeros(0)),
            goals=tuple(self.goals),
            goal_ratings=Links(*rated, ratings[rated]),
            felt_weight=1,
        )

    def rate_goal(self, name, mood, share=1.0, weight=1.0):
        rated = self.rng.random(len(mood)) < share
        self.goals[Goal(name, weight)] = np.where(rated, rounded(mood), np.nan)

    def store(self, journal, people=None):
        with writing(journal) as db:
            for goal in self.goals:
                records.put(db, goal)
            episodes.put(db, self._episodes(people))

    def _episodes(self, people):
        """`people` gives each person's ratings by day, with NaN for days apart."""

        def ratings(by_name, row):
            return tuple(Rating(name, float(by[row])) for name, by in by_name.items() if not np.isnan(by[row]))

        goals = {goal.name: rated for goal, rated in self.goals.items()}
        return [
            Episode(
                dt.date.fromordinal(int(self.day[row])),
                reward=known(rounded(self.mood[row])),
                state=known(self.state[row]),
                actions=tuple(Action(self.names[habit]) for habit in np.flatnonzero(self.done[row])),
                people=ratings(people or {}, row),
                goals=ratings(goals, row),
            )
            for row in np.flatnonzero(self.logged)
        ]

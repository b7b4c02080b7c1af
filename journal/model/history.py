"""The whole journal as arrays, without its words."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from journal.model.arrays import Flags, Floats, Ints
from journal.model.goal import Goal
from journal.model.habit import Habit


@dataclass(frozen=True)
class Links:
    """Ties between episodes and habits, people or goals: a row for each tie."""

    episode: Ints  # an index into the episodes
    target: Ints  # an index into the habits, people or goals
    value: Floats  # the amount or the rating; NaN if none was given


@dataclass(frozen=True, eq=False)
class History:
    """Every episode outside the bin, in order of time. NaN is unknown."""

    stamp: int  # differs after any change to episodes, habits or goals
    ids: tuple[str, ...]
    day: Ints  # date.toordinal()
    first_reward: Floats  # as rated in the moment
    hindsight: Floats
    state: Floats
    muted: Flags
    habits: tuple[Habit, ...]
    actions: Links
    people: tuple[str, ...]
    company: Links
    goals: tuple[Goal, ...]
    goal_ratings: Links
    felt_weight: float

    @cached_property
    def felt(self) -> Floats:
        """How each episode felt: in hindsight, where it was rated again."""
        return np.where(np.isnan(self.hindsight), self.first_reward, self.hindsight)

    @cached_property
    def reward(self) -> Floats:
        """The reward that is learned from: the weighted mean of how it felt and of the goals that were rated."""
        ratings, count = self.goal_ratings, len(self.ids)
        goal_weight = np.array([goal.weight for goal in self.goals])[ratings.target]
        felt_weight = self.felt_weight * ~np.isnan(self.felt)
        total = felt_weight * np.nan_to_num(self.felt) + np.bincount(
            ratings.episode, goal_weight * ratings.value, count
        )
        weight = felt_weight + np.bincount(ratings.episode, goal_weight, count)
        reward: Floats = total / np.where(weight > 0, weight, np.nan)
        return reward

    @cached_property
    def done(self) -> tuple[Ints, Ints]:
        """The episode and the habit of each action that happened. An amount of zero means that it did not."""
        happened = ~(self.actions.value <= 0)
        return self.actions.episode[happened], self.actions.target[happened]

    @cached_property
    def index(self) -> dict[str, int]:
        """Each episode's position by its id."""
        return {episode_id: position for position, episode_id in enumerate(self.ids)}

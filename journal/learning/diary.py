"""A journal as arrays: its episodes, and the calendar of days that the learner steps through."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from journal.model.arrays import Flags, Floats, Ints

# A silence is put down to "not tracking" when chance alone would produce it less often than exp(-this).
_LATE_START_SURPRISE = 7.0
_SILENCE_SURPRISE = 14.0
_SHORTEST_SILENCE = 14  # logged days


@dataclass(frozen=True, eq=False)
class Episodes:
    """One entry per episode, oldest first, and one per action."""

    row: Ints  # the episode's row in the diary's calendar
    reward: Floats  # NaN when unrated
    state: Floats  # NaN when not given
    action_episode: Ints
    action_habit: Ints
    action_amount: Floats  # NaN when done with no amount given


@dataclass(frozen=True, eq=False)
class Diary:
    """A row for every calendar day from the first episode to the last, and a column for every habit."""

    habits: tuple[str, ...]
    episodes: Episodes
    days: Ints  # date.toordinal(), consecutive
    logged: Flags  # the day has an episode, rated or not
    ratings: Ints  # how many of its episodes are rated
    reward: Floats  # their mean; NaN with none
    state: Floats  # how the day began, before anything was done; NaN when not given
    done: Flags  # days x habits
    dose: Floats  # days x habits: the day's amount over the usual one; 1 with no amount, 0 when not done
    tracked: Flags  # days x habits: False where "not done" only means "not known"
    usual_amount: Floats  # per habit: the median on days it was done; NaN if it never has an amount

    @classmethod
    def from_episodes(
        cls,
        *,
        day: ArrayLike,
        reward: ArrayLike,
        state: ArrayLike,
        action_episode: ArrayLike,
        action_habit: ArrayLike,
        action_amount: ArrayLike,
        habits: Sequence[str],
        unknown: Flags | None = None,
    ) -> Self:
        """Gather episodes, given oldest first, into days. An amount of zero means not done.

        `unknown` (episodes x habits) marks where the caller knows that a habit went unrecorded.
        """
        ordinals = np.asarray(day, dtype=np.int64)
        days = np.arange(ordinals.min(), ordinals.max() + 1) if len(ordinals) else ordinals
        amounts = np.asarray(action_amount, dtype=float)
        happened = ~(amounts <= 0)
        episodes = Episodes(
            row=np.searchsorted(days, ordinals),
            reward=np.asarray(reward, dtype=float),
            state=np.asarray(state, dtype=float),
            action_episode=np.asarray(action_episode, dtype=np.int64)[happened],
            action_habit=np.asarray(action_habit, dtype=np.int64)[happened],
            action_amount=amounts[happened],
        )
        logged = np.bincount(episodes.row, minlength=len(days)) > 0
        rated = ~np.isnan(episodes.reward)
        ratings = np.bincount(episodes.row[rated], minlength=len(days))
        total = np.bincount(episodes.row[rated], episodes.reward[rated], minlength=len(days))
        dose, usual_amount = _doses(episodes, len(days), len(habits))
        done = dose > 0
        tracked = _tracked(done, logged)
        if unknown is not None:
            episode, habit = np.nonzero(unknown)
            tracked[episodes.row[episode], habit] = False
        return cls(
            habits=tuple(habits),
            episodes=episodes,
            days=days,
            logged=logged,
            ratings=ratings,
            reward=total / np.where(ratings > 0, ratings, np.nan),
            state=_opening_states(episodes, len(days)),
            done=done,
            dose=dose,
            tracked=tracked | done,
            usual_amount=usual_amount,
        )

    @property
    def rated(self) -> Flags:
        """The days that have a reward."""
        return self.ratings > 0

    @property
    def weekday(self) -> Ints:
        """Each day's place in the week, Monday being 0."""
        return weekday_of(self.days)

    def until(self, day: int) -> Self:
        """The diary as it stood at the end of an earlier day."""
        episodes = self.episodes
        count = int(np.searchsorted(self.days[episodes.row], day, side="right"))
        kept = episodes.action_episode < count
        return self.from_episodes(
            day=self.days[episodes.row[:count]],
            reward=episodes.reward[:count],
            state=episodes.state[:count],
            action_episode=episodes.action_episode[kept],
            action_habit=episodes.action_habit[kept],
            action_amount=episodes.action_amount[kept],
            habits=self.habits,
        )


def weekday_of(days: Ints) -> Ints:
    """The weekday of date ordinals, Monday being 0."""
    return (days - 1) % 7


def _doses(episodes: Episodes, days: int, habits: int) -> tuple[Floats, Floats]:
    """Each day's amount as a multiple of the habit's usual one, which makes the unit irrelevant."""
    rows, columns = episodes.row[episodes.action_episode], episodes.action_habit
    dose, usual = np.zeros((days, habits)), np.full(habits, np.nan)
    dose[rows, columns] = 1
    given = ~np.isnan(episodes.action_amount)
    for habit in np.unique(columns[given]):
        mine = columns == habit
        amounts = np.where(given[mine], episodes.action_amount[mine], np.median(episodes.action_amount[mine & given]))
        daily = np.bincount(rows[mine], amounts, minlength=days)
        usual[habit] = np.quantile(daily[np.unique(rows[mine & given])], 0.5, method="lower")
        # Single precision drops the rounding error that a change of unit leaves behind.
        dose[:, habit] = np.where(daily > 0, np.clip(daily / usual[habit], 1e-9, 1e9), 0).astype(np.float32)
    return dose, usual


def _opening_states(episodes: Episodes, days: int) -> Floats:
    """Each day's first state, unless an action came before it: that state is then partly the action's effect."""
    number = np.arange(len(episodes.row))
    first_action = np.full(days, len(number))
    np.minimum.at(first_action, episodes.row[episodes.action_episode], episodes.action_episode)
    usable = number[~np.isnan(episodes.state) & (number <= first_action[episodes.row])]
    rows, first = np.unique(episodes.row[usable], return_index=True)
    state = np.full(days, np.nan)
    state[rows] = episodes.state[usable[first]]
    return state


def _tracked(done: Flags, logged: Flags) -> Flags:
    """Logged days, less long silences and the time before a habit that plainly joined the diary late."""
    rows = np.flatnonzero(logged)
    rows = rows[~_silences(done[rows].sum(axis=1) > 0)]
    tracked = np.zeros_like(done)
    if len(rows):
        seen = done[rows]
        wait = seen.argmax(axis=0)
        rate = seen.sum(axis=0) / (len(rows) - wait + 1)
        late = -wait * np.log1p(-rate) > _LATE_START_SURPRISE
        tracked[rows] = np.arange(len(rows))[:, None] >= np.where(late, wait, 0)
    return tracked


def _silences(active: Flags) -> Flags:
    """Runs of logged days without any action that are too long to be chance."""
    run = np.cumsum(active)
    length = np.bincount(run, ~active)[run]
    long = ~active & (length >= _SHORTEST_SILENCE)
    # The longest run is left out of the rate, or years of ratings alone would make themselves look ordinary.
    rate = active.sum() / (len(active) - length.max(initial=0) + 1)
    return np.asarray(long & (-length * np.log1p(-rate) > _SILENCE_SURPRISE))

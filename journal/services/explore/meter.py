"""The exploration meter of a journal, and its target."""

import datetime as dt
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from journal.learning.diary import Diary
from journal.learning.explore import meter, target
from journal.learning.explore.meter import Meter, Why
from journal.model.arrays import Floats, Ints
from journal.model.explore import Choice, Experiment
from journal.model.journal import Journal
from journal.services.cache import remembered
from journal.services.explore import choices, experiments, limits
from journal.services.learning import Learned, learn
from journal.store.database import reading
from journal.store.explore import days_by_source


@dataclass(frozen=True, eq=False)
class Exploring:
    """The meter today, and for each day from the journal's first to today."""

    explored: int  # days in the window
    counted: int
    aim: float  # today's target before any rise for a change in my life
    chosen: bool  # that aim is my own
    days: Ints
    readings: Floats  # NaN where too few days count
    targets: Floats
    marks: Meter
    habits: tuple[str, ...]

    @property
    def share(self) -> float | None:
        """The meter, or None while too few recent days count."""
        return None if np.isnan(self.readings[-1]) else float(self.readings[-1])

    @property
    def target(self) -> float:
        return float(self.targets[-1])

    @property
    def shortfall(self) -> float:
        return target.shortfall(float(self.readings[-1]), self.target)

    def reasons(self, row: int) -> list[tuple[str, Why]]:
        """Why a day counted, by its place in `days`."""
        why = self.marks.why[row]
        return [(self.habits[habit], Why(why[habit])) for habit in np.flatnonzero(why)]


def read(journal: Journal, today: dt.date) -> Exploring:
    learned, answers, trials = learn(journal), choices.everything(journal), experiments.everything(journal)
    version = (learned.history, learned.fit, learned.settings.exploration_target, *answers, *trials, today)
    return remembered(
        journal,
        "meter",
        version,
        lambda: _measure(journal, learned, _meant(learned.diary, answers, trials), today.toordinal()),
    )


def _meant(diary: Diary, answers: list[Choice], trials: list[Experiment]) -> Iterator[tuple[int, int, Why]]:
    """The day, habit and reason of each time that I did something in order to explore."""
    days_done = {name: (habit, diary.days[diary.done[:, habit]]) for habit, name in enumerate(diary.habits)}
    for choice in answers:
        if choice.answer in ("accepted", "done") and choice.kind in meter.SUGGESTED and choice.habit in days_done:
            habit, days = days_done[choice.habit]
            since, wait = days - choice.day.toordinal(), choices.FOLLOW_UP_DAYS if choice.answer == "accepted" else 1
            yield from ((day, habit, meter.SUGGESTED[choice.kind]) for day in days[(since >= 0) & (since < wait)][:1])
    for experiment in trials:
        if experiment.habit in days_done:
            habit, days = days_done[experiment.habit]
            yield from ((day, habit, Why.EXPERIMENT) for day in days if experiment.assigned(dt.date.fromordinal(day)))


def _measure(journal: Journal, learned: Learned, meant: Iterator[tuple[int, int, Why]], today: int) -> Exploring:
    diary, errors = learned.diary, learned.fit.days
    days = np.arange(diary.days.min(initial=today), today + 1)
    rows = min(len(days), len(diary.days))  # the diary may stop short of today, or run past it

    def until_today(series: np.ndarray, blank: float = 0) -> np.ndarray:
        stretched = np.full((len(days), *series.shape[1:]), blank, series.dtype)
        stretched[:rows] = series[:rows]
        return stretched

    mine = {habit.name for habit in learned.history.habits if limits.is_mine_to_choose(habit)}
    with reading(journal) as db:
        sources = [np.isin(days, logged) for logged in days_by_source(db)]
    logged = until_today(diary.logged)
    marks = meter.measure(
        days,
        logged,
        until_today(diary.done),
        np.array([name in mine for name in diary.habits], bool),
        sources,
        [(day - days[0], habit, why) for day, habit, why in meant if day <= today],
    )
    change = target.life_change(until_today(errors.error / errors.usual_error, np.nan))
    chosen = learned.settings.exploration_target
    explored, counted = (int(tally[-1]) for tally in marks.tally())
    aims = target.aims(logged, chosen)
    return Exploring(
        explored,
        counted,
        float(aims[-1]),
        chosen is not None,
        days,
        marks.readings(),
        target.raised(aims, change),
        marks,
        diary.habits,
    )

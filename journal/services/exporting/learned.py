"""What the learner sees and finds, for export. For a range of days it learns from those days alone."""

import datetime as dt
import math
from collections.abc import Iterator, Sequence

import numpy as np

from journal.exporters.book_charts import Figures, Worth
from journal.exporters.sheets import Cell
from journal.learning.diary import Diary
from journal.learning.fit import fit
from journal.learning.values import HabitValue, Verdict
from journal.model.episode import FIRST_DAY, LAST_DAY
from journal.model.journal import Journal
from journal.services import history, settings
from journal.services.exporting.contents import Request
from journal.services.learning import diary_of

_RESERVED = ("date", "reward", "state")


def day_rows(request: Request) -> Iterator[Sequence[Cell]]:
    """The table that `journal.habit_values` takes: a row for each logged day."""
    diary = _diary(request)
    stated = not np.isnan(diary.state).all()
    names = [f"{name} (habit)" if name.lower() in _RESERVED else name for name in diary.habits]
    yield [*_RESERVED[: 2 + stated], *names]
    amounts = diary.dose * np.nan_to_num(diary.usual_amount, nan=1)
    for row in np.flatnonzero(diary.logged):
        numbers = [diary.reward[row], *[diary.state[row]] * stated, *amounts[row].tolist()]
        # Doses are kept in single precision, which has six sure digits.
        cells = (None if math.isnan(number) else number and float(f"{number:.6g}") for number in map(float, numbers))
        yield [dt.date.fromordinal(int(diary.days[row])), *cells]


def value_rows(request: Request) -> Iterator[Sequence[Cell]]:
    yield ["habit", "value", "low", "high", "verdict", "days_done"]
    for found in _values(request.journal, _diary(request)):
        numbers = (round(float(number), 4) + 0.0 for number in (found.value, found.low, found.high))
        yield [found.habit, *numbers, str(found.verdict), found.times_done]


def figures(request: Request) -> Figures:
    diary = _diary(request)
    rated = zip(diary.days[diary.rated].tolist(), diary.reward[diary.rated].tolist(), strict=True)
    return Figures(
        span=(dt.date.fromordinal(diary.days[0]), dt.date.fromordinal(diary.days[-1])) if len(diary.days) else None,
        episodes=len(diary.episodes.row),
        rewards={dt.date.fromordinal(day): reward for day, reward in rated},
        values=[
            Worth(found.habit, found.value, found.low, found.high, str(found.verdict))
            for found in _values(request.journal, diary)
            if found.verdict != Verdict.UNMEASURABLE
        ],
    )


def _values(journal: Journal, diary: Diary) -> list[HabitValue]:
    saved = settings.load(journal)
    return sorted(fit(diary, saved.learning_rate).values(saved.discount), key=lambda found: -found.value)


def _diary(request: Request) -> Diary:
    request.progress(0, "Learning from your journal")
    days, whole = request.days, diary_of(history.load(request.journal))
    episodes = whole.episodes
    day = whole.days[episodes.row]
    start, end = np.searchsorted(day, [(days.first or FIRST_DAY).toordinal(), (days.last or LAST_DAY).toordinal() + 1])
    kept = (start <= episodes.action_episode) & (episodes.action_episode < end)
    return Diary.from_episodes(
        day=day[start:end],
        reward=episodes.reward[start:end],
        state=episodes.state[start:end],
        action_episode=episodes.action_episode[kept] - start,
        action_habit=episodes.action_habit[kept],
        action_amount=episodes.action_amount[kept],
        habits=whole.habits,
    )

"""Looking after habits: adding, renaming, merging, and which to offer first."""

import datetime as dt
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from journal.config import shipped
from journal.errors import InvalidInputError
from journal.model.habit import Habit
from journal.model.journal import Journal
from journal.model.text import fold, name_key, tidy_name
from journal.store import episodes, habits
from journal.store.columns import Connection
from journal.store.database import reading, writing

RECENT_DAYS = 56  # logged ones, so that a break or an old import does not forget what is usual
FEWEST_LIKELY, MOST_LIKELY = 12, 24
TARGET_WEEKS = 8
LOOKALIKE_SCORE = 82  # out of 100: "yoga"/"yogo" (75) is too far, "meditation"/"meditaton" (95) is close


@dataclass(frozen=True)
class Consistency:
    """How a habit is going against its weekly target."""

    habit: Habit
    this_week: int
    score: float | None  # from 0 to 1; None until a whole week has been logged


def everything(journal: Journal) -> list[Habit]:
    with reading(journal) as db:
        return habits.everything(db)


def units(journal: Journal) -> dict[str, str]:
    return {habit.name: habit.unit for habit in everything(journal) if habit.unit}


def starters() -> list[Habit]:
    """Habits to offer on the first run."""
    return [Habit(**habit) for habit in shipped("starter_habits")["habits"]]


def add(journal: Journal, new: Iterable[Habit]) -> None:
    """Add habits. One that exists already stays as it is."""
    with writing(journal) as db:
        for habit in new:
            if habits.named(db, habit.name) is None:
                habits.put(db, replace(habit, name=tidy_name(habit.name)))


def change(journal: Journal, name: str, /, **changes: Any) -> None:
    """Change some of a habit's fields. With `name=` it is renamed, and its history follows."""
    with writing(journal) as db:
        old = _existing(db, name)
        new = replace(old, **changes)
        new = replace(new, name=tidy_name(new.name), group=tidy_name(new.group), unit=tidy_name(new.unit))
        if name_key(new.name) != name_key(old.name):
            if taken := habits.named(db, new.name):
                raise InvalidInputError(f"There is already a habit called {taken.name}. You can merge the two instead.")
            new = replace(new, former_names=_joined(old.former_names, old.name))
        habits.replace(db, old.name, new)


def merge(journal: Journal, source: str, target: str) -> None:
    """Fold one habit's history into another's."""
    with writing(journal) as db:
        going, staying = _existing(db, source), _existing(db, target)
        if going == staying:
            raise InvalidInputError("Choose two different habits to merge.")
        if going.unit and staying.unit and name_key(going.unit) != name_key(staying.unit):
            raise InvalidInputError(f"These habits cannot merge: one counts {going.unit}, the other {staying.unit}.")
        habits.merge(db, going.name, staying.name)
        former = _joined(staying.former_names, *going.former_names, going.name)
        habits.put(db, replace(staying, former_names=former, unit=staying.unit or going.unit))


def by_likelihood(journal: Journal, today: dt.date) -> tuple[list[Habit], list[Habit]]:
    """Habits in use, as those likely to be ticked today and the rest. Likely is done lately, above all on this weekday.

    Someone who ticks many habits a day gets more of them in view.
    """
    with reading(journal) as db:
        active = [habit for habit in habits.everything(db) if not habit.archived]
        age = {day: place for place, day in enumerate(episodes.latest_days(db, today, RECENT_DAYS))}
        done = habits.days_done(db, min(age, default=today), today)
    score: Counter[str] = Counter()
    for name, day in done:
        score[name] += round(1000 * 0.96 ** age[day]) * (3 if day.weekday() == today.weekday() else 1)
    active.sort(key=lambda habit: -score[habit.name])
    a_day = len(done) / max(len({day for _, day in done}), 1)
    likely = min(max(round(1.6 * a_day), FEWEST_LIKELY), MOST_LIKELY)
    likely = likely if len(active) > likely + 2 else len(active)  # a drawer for one or two saves no room
    return active[:likely], active[likely:]


def lookalike(name: str, known: Iterable[str]) -> str | None:
    """Another name that this one may be a slip or a variant of. It is only ever a suggestion."""
    from rapidfuzz import fuzz

    def likeness(other: str) -> float:
        short, long = sorted((fold(name), fold(other)), key=len)
        if list(filter(str.isdigit, short)) != list(filter(str.isdigit, long)):
            return 0  # "2 coffees" and "3 coffees" differ on purpose
        inflected = (
            len(short) > 2 and long.startswith((short, short.removesuffix("e") + "i")) and " " not in long[len(short) :]
        )
        return 100 if inflected else fuzz.token_sort_ratio(short, long)

    best = max((other for other in known if name_key(other) != name_key(name)), key=likeness, default=None)
    return best if best and likeness(best) >= LOOKALIKE_SCORE else None


def possible_slips(journal: Journal, names: Iterable[str]) -> dict[str, str]:
    """Of these habits, each that was used just once and looks like another, with that other."""
    with reading(journal) as db:
        fresh = [name for name in names if habits.used_once(db, name)]
        known = [habit.name for habit in habits.everything(db)] if fresh else []
    return {name: alike for name in fresh if (alike := lookalike(name, known))}


def consistency(journal: Journal, today: dt.date) -> list[Consistency]:
    """Each weekly target's score: the share of it that was met in recent weeks, the latest counting most.

    Part of a target earns part of the credit. Weeks before the habit was first done, weeks with nothing logged and
    the week in progress are not held against it.
    """
    monday = today - dt.timedelta(today.weekday())
    first = monday - dt.timedelta(weeks=TARGET_WEEKS)
    with reading(journal) as db:
        aimed = [habit for habit in habits.everything(db) if habit.weekly_target and not habit.archived]
        if not aimed:
            return []
        done = Counter((name, (day - first).days // 7) for name, day in habits.days_done(db, first, today))
        logged = {(day - first).days // 7 for day in episodes.daily_rewards(db, first, monday - dt.timedelta(1))}
    scores = []
    for habit in aimed:
        began = min((week for name, week in done if name == habit.name), default=TARGET_WEEKS)
        weights = {week: 0.8 ** (TARGET_WEEKS - week) for week in logged if week >= began}
        met = sum(
            weight * min(1, done[habit.name, week] / (habit.weekly_target or 1)) for week, weight in weights.items()
        )
        scores.append(
            Consistency(habit, done[habit.name, TARGET_WEEKS], met / sum(weights.values()) if weights else None)
        )
    return scores


def _existing(db: Connection, name: str) -> Habit:
    habit = habits.named(db, name)
    if habit is None:
        raise InvalidInputError(f"There is no habit called {name}.")
    return habit


def _joined(names: tuple[str, ...], *more: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*names, *more)))

"""The app's learner for notebooks: a DataFrame of days in, a DataFrame of habit values out."""

from datetime import date
from numbers import Real

import numpy as np
import pandas as pd
from threadpoolctl import ThreadpoolController

from journal.errors import InvalidInputError
from journal.learning.diary import Diary
from journal.learning.fit import fit
from journal.model.arrays import Floats, Ints
from journal.model.settings import DEFAULT_DISCOUNT, MAX_DISCOUNT, MAX_LEARNING_RATE

MOST_HABITS = 1_000
LONGEST_SPAN_YEARS = 300
_LARGEST_NUMBER = 1e100
_THREADS = ThreadpoolController()


def habit_values(
    days: pd.DataFrame, discount: float = DEFAULT_DISCOUNT, learning_rate: float | None = None
) -> pd.DataFrame:
    """Each habit's `value`, its 90% interval from `low` to `high`, and a `verdict`, indexed by habit.

    `days` is indexed by date and leaves unlogged days out. It has a `reward` column on any scale, an optional `state`
    column, and a column per habit: 0 or 1, or an amount. NaN means unknown. Rows that share a date are the episodes
    of that day. A learning rate of None is chosen from the diary, and 0 never forgets.
    """
    _check_setting("discount", discount, MAX_DISCOUNT)
    if learning_rate is not None:
        _check_setting("learning_rate", learning_rate, MAX_LEARNING_RATE)
    # numpy and scipy each keep a pool of threads, and on these small matrices the pools only get in each other's way.
    with _THREADS.limit(limits=1, user_api="blas"):
        values = fit(diary_of(days), learning_rate).values(discount)
    table = pd.DataFrame(
        [(value.value, value.low, value.high, str(value.verdict)) for value in values],
        index=_habits(days).rename("habit"),
        columns=["value", "low", "high", "verdict"],
    )
    return table.astype({"value": float, "low": float, "high": float})


def diary_of(days: pd.DataFrame) -> Diary:
    """The diary in a frame of the kind that `habit_values` takes."""
    _check_columns(days)
    ordinals, habits = _ordinals(days), _habits(days)
    order = days.index.argsort(kind="stable")
    amounts = np.reshape([_numbers(days, name) for name in habits], (len(habits), len(days))).T[order]
    if (amounts < 0).any():
        name = habits[int(np.argwhere(amounts < 0)[0, 1])]
        raise InvalidInputError(f"The column {name!r} has a negative amount. Use 0 for not done.")
    episode, habit = np.nonzero(amounts > 0)
    has_amounts = ((amounts > 0) & (amounts != 1)).any(axis=0)
    return Diary.from_episodes(
        day=ordinals[order],
        reward=_numbers(days, "reward")[order],
        state=_numbers(days, "state")[order] if "state" in days.columns else np.full(len(days), np.nan),
        action_episode=episode,
        action_habit=habit,
        action_amount=np.where(has_amounts[habit], amounts[episode, habit], np.nan),
        habits=[str(name) for name in habits],
        unknown=np.isnan(amounts),
    )


def _habits(days: pd.DataFrame) -> pd.Index:
    return days.columns.drop(["reward", "state"], errors="ignore")


def _check_setting(name: str, value: object, most: float) -> None:
    if not isinstance(value, Real) or not 0 <= float(value) <= most:
        raise InvalidInputError(f"{name} must be a number from 0 to {most}, not {value!r}.")


def _check_columns(days: object) -> None:
    if not isinstance(days, pd.DataFrame):
        raise InvalidInputError(f"days must be a pandas DataFrame, not {type(days).__name__}.")
    if days.columns.nlevels > 1 or "reward" not in days.columns:
        raise InvalidInputError("days needs one level of columns, with one named 'reward'.")
    if days.columns.has_duplicates:
        raise InvalidInputError(f"The column {days.columns[days.columns.duplicated()][0]!r} appears twice.")
    if len(_habits(days)) > MOST_HABITS:
        raise InvalidInputError(f"days has {len(_habits(days)):,} habits. The most is {MOST_HABITS:,}.")


def _ordinals(days: pd.DataFrame) -> Ints:
    """Each row's date as an ordinal, by its own wall clock."""
    if len(days) and days.index.inferred_type not in ("datetime64", "datetime", "date"):
        raise InvalidInputError("days must be indexed by date. Try days.set_index(pd.to_datetime(days['date'])).")
    if days.index.hasnans:
        raise InvalidInputError("A row of days has no date.")
    dates = pd.DatetimeIndex(days.index).tz_localize(None).to_numpy().astype("datetime64[D]")
    ordinals = dates.astype(np.int64) + date(1970, 1, 1).toordinal()
    if len(days) and np.ptp(ordinals) > 366 * LONGEST_SPAN_YEARS:
        raise InvalidInputError(
            f"days runs from {dates.min()} to {dates.max()}. The most is {LONGEST_SPAN_YEARS} years."
        )
    return ordinals


def _numbers(days: pd.DataFrame, name: object) -> Floats:
    column = days[name]
    try:
        numbers: Floats = np.asarray(column.array.astype(float))
    except (TypeError, ValueError) as error:
        raise InvalidInputError(f"The column {name!r} must hold numbers.") from error
    if column.dtype.kind in "mM" or (np.abs(numbers) > _LARGEST_NUMBER).any():
        raise InvalidInputError(f"The column {name!r} must hold finite numbers, with NaN for unknown.")
    return numbers

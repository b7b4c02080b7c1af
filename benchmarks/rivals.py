"""Other ways to value habits, which the learner is scored against."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd

from journal.learning.textbook import td_lambda

Learner = Callable[..., pd.DataFrame]


def with_without(days: pd.DataFrame, discount: float, lags: int) -> pd.DataFrame:
    """Mean reward with a habit minus mean reward without: how mood trackers rank activities."""
    calendar = days.asfreq("D")
    habits = calendar.drop(columns="reward")
    value = variance = pd.Series(0.0, habits.columns)
    for lag in range(lags + 1):
        reward = calendar["reward"].shift(-lag)
        did, skipped = (habits.where(habits == flag).mul(0).add(reward, axis=0) for flag in (1, 0))
        value = value + discount**lag * (did.mean() - skipped.mean()).fillna(0)
        variance = variance + discount ** (2 * lag) * reward.var() * (1 / did.count() + 1 / skipped.count())
    error = np.sqrt(variance)
    verdict = np.select([value > 1.96 * error, value < -1.96 * error], ["helps", "hurts"], "unclear")
    bounds = {"low": value - 1.645 * error, "high": value + 1.645 * error}
    return pd.DataFrame({"value": value, **bounds, "verdict": verdict})


def lagged_ridge(days: pd.DataFrame, discount: float, lags: int = 2) -> pd.DataFrame:
    """Cross-validated ridge regression on recent habits and weekday: an analyst's notebook."""
    calendar = (days - days.mean()).asfreq("D").fillna(0)
    habits = calendar.drop(columns="reward")
    recent = [habits.shift(lag, fill_value=0).loc[days.index] for lag in range(lags + 1)]
    design = np.hstack([*recent, np.eye(7)[days.index.day_of_week]])
    reward = calendar.loc[days.index, "reward"].to_numpy()
    left, spread, right = np.linalg.svd(design, full_matrices=False)

    def leave_one_out(penalty: float) -> float:
        kept = spread**2 / (spread**2 + penalty)
        return float(np.mean(((reward - left @ (kept * (reward @ left))) / (1 - left**2 @ kept)) ** 2))

    penalty = min(np.logspace(0, 4, 13), key=leave_one_out)
    weights = (spread / (spread**2 + penalty) * (reward @ left)) @ right
    value = discount ** np.arange(lags + 1) @ weights[:-7].reshape(lags + 1, -1)
    return pd.DataFrame({"value": value}, habits.columns)


def textbook_td(days: pd.DataFrame, discount: float) -> pd.DataFrame:
    """Linear SARSA(lambda) with one weight per habit."""
    calendar = (days - days.mean()).asfreq("D").fillna(0)
    reward = calendar.pop("reward").to_numpy()
    return pd.DataFrame({"value": td_lambda(reward, calendar.to_numpy(), discount)[-1]}, calendar.columns)


RIVALS: dict[str, Learner] = {
    "same day": partial(with_without, lags=0),
    "+next day": partial(with_without, lags=1),
    "textbook TD": textbook_td,
    "ridge": lagged_ridge,
}

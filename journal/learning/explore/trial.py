"""The result of an experiment: do days against skip days, by what was assigned and not by what was done.

If the habit is useless, the rewards owe nothing to the coins that ordered the pairs, so each pair's difference is as
likely to be up as down. Both intervals rest on that alone. Their risks add up to 5%, so the promise holds however
often the result is looked at and whenever the experiment is stopped.
"""

import datetime as dt
import zlib
from dataclasses import dataclass
from typing import Literal

import numpy as np

from journal.model.arrays import Flags, Floats
from journal.model.episode import BEST, WORST
from journal.model.explore import DO, Experiment

FINAL_RISK = 0.04  # of a wrong call at the planned end
EARLY_RISK = 0.01  # of a wrong call on any earlier day, all of them together
_WIDEST = BEST - WORST
_SUBSETS = 4999

Finding = Literal["helps", "hurts", "can't tell"]


@dataclass(frozen=True)
class Arm:
    """The do days so far, or the skip days."""

    days: int
    logged: int
    kept: int  # logged days that went as assigned
    missing: int  # days with no reward


@dataclass(frozen=True)
class Result:
    """What an experiment has shown so far."""

    do: Arm
    skip: Arm
    pairs: int  # finished, with a reward in both blocks
    difference: float | None  # points a day, do less skip; None with no pair
    interval: tuple[float, float] | None  # holds at least 95%; None while nothing can be ruled out
    complete: bool  # it ran to its planned end

    @property
    def finding(self) -> Finding:
        low, high = self.interval or (0, 0)
        return "helps" if low > 0 else "hurts" if high < 0 else "can't tell"

    @property
    def adherence(self) -> float | None:
        """The share of logged days that went as assigned."""
        logged = self.do.logged + self.skip.logged
        return (self.do.kept + self.skip.kept) / logged if logged else None

    @property
    def missing(self) -> int:
        return self.do.missing + self.skip.missing


def analyse(experiment: Experiment, today: dt.date, reward: Floats, logged: Flags, done: Flags) -> Result:
    """The result from the days before today. The arrays have an entry for each day of the schedule."""
    days = max((min(today, experiment.end) - experiment.day).days, 0)
    assigned = np.array([letter == DO for letter in experiment.schedule])
    past = np.arange(len(assigned)) < days
    do, skip = (
        Arm(
            *(
                int(flags.sum())
                for flags in (arm, arm & logged, arm & logged & (done == assigned), arm & np.isnan(reward))
            )
        )
        for arm in (past & assigned, past & ~assigned)
    )
    shape, finished = (-1, 2, experiment.block), days // (2 * experiment.block)
    blocks, do_first = reward.reshape(shape)[:finished], assigned.reshape(shape)[:finished, 0, 0]
    blocks = np.where(do_first[:, None, None], blocks, blocks[:, ::-1])  # pairs x (do, skip) x days
    means = block_means(blocks, experiment.lead_in)
    differences = (means[:, 0] - means[:, 1])[~np.isnan(means).any(axis=1)]
    complete = days == len(assigned)
    if not len(differences):
        return Result(do, skip, 0, None, None, complete)
    if complete:
        low, high = _final_interval(differences, zlib.crc32(experiment.schedule.encode()))
    else:
        low, high = _anytime_interval(differences, experiment.noise)
    doubt = _doubt_from_gaps(blocks[..., experiment.lead_in :])
    low, high = max(round(low - doubt, 9), -_WIDEST), min(round(high + doubt, 9), _WIDEST)
    interval = None if high - low == 2 * _WIDEST else (low, high)
    return Result(do, skip, len(differences), float(differences.mean()), interval, complete)


def block_means(blocks: Floats, lead_in: int) -> Floats:
    """The mean reward of the days that count, along the last axis. NaN where none of them is rated."""
    counted = blocks[..., lead_in:]
    rated = (~np.isnan(counted)).sum(axis=-1)
    return np.asarray(np.nansum(counted, axis=-1) / np.where(rated > 0, rated, np.nan))


def _final_interval(differences: Floats, seed: int) -> tuple[float, float]:
    """The effects that a randomisation test leaves standing.

    Flipping the coins of a subset of pairs raises the total just if that subset's mean lies below the effect being
    tested, so the ends of the interval are quantiles of the means of random subsets.
    """
    subsets = np.random.default_rng(seed).random((_SUBSETS, len(differences))) < 0.5
    sizes = subsets.sum(axis=1)
    means = np.sort((subsets @ differences)[sizes > 0] / sizes[sizes > 0])
    beyond = int((_SUBSETS + 1) * FINAL_RISK / 2) - 1 - int((sizes == 0).sum())  # no flip at all is a tie at both ends
    return (float(means[beyond]), float(means[-1 - beyond])) if beyond >= 0 else (-np.inf, np.inf)


def _anytime_interval(differences: Floats, noise: float) -> tuple[float, float]:
    """The effects that a bet against them has not yet refuted: a confidence sequence.

    With S the sum of differences from the true effect and V the sum of their squares, exp(b S - b² V / 2) is a fair
    or losing game for any stake b. Averaged over normal stakes, it ever reaches 1 / risk with at most that risk.
    """
    effects = np.append(np.linspace(-_WIDEST, _WIDEST, 801), differences.mean())
    errors = differences - effects[:, None]
    spread = (errors**2).sum(axis=1) + noise**2
    winnings = errors.sum(axis=1) ** 2 / (2 * spread) - np.log(spread / noise**2) / 2
    standing = effects[winnings < -np.log(EARLY_RISK)]
    return float(standing.min()), float(standing.max())


def _doubt_from_gaps(blocks: Floats) -> float:
    """How far the result could be off if one arm's extra missing days were each an sd better or worse than the rest.

    A person who leaves bad do days unlogged would otherwise flatter the habit.
    """
    missing = np.isnan(blocks).sum(axis=(0, 2))
    rated = blocks[:, 0].size - missing.max()
    return float(np.ptp(missing) / rated * np.sqrt(np.nanvar(blocks, axis=(0, 2)).mean()))

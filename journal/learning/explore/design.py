"""Planning an experiment: its blocks, its length, and the effect that it could detect in this person's noise."""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.special import chdtri, stdtrit

from journal.learning.explore.trial import FINAL_RISK, block_means
from journal.model.arrays import Floats
from journal.model.explore import DO, SKIP

POWER = 0.8  # the promised chance of detecting the stated effect...
KEPT = 0.9  # ...for someone who keeps to the schedule on this share of days
_WORTH_FINDING = 0.7  # points: the shortest plan that detects this is recommended
_MOST_RECOMMENDED_DAYS = 90
_NOISE_DAYS, _LOGGING_DAYS = 365, 90
_USUAL_SD, _USUAL_WEIGHT = 0.9, 3  # a young diary is topped up with a few pairs of a rather noisy one
_USUAL_CARRY = 0.25  # the share of that noise which days of one block have in common
_CAUTION = 0.25  # the chance left that the noise is really greater than what is planned for
_LEAST_NOISE, _LEAST_LOGGED = 0.3, 0.6


@dataclass(frozen=True)
class Timing:
    """How soon an effect is looked for. A slower one takes longer blocks, whose first days do not count."""

    name: str
    block: int
    lead_in: int
    pairs: tuple[int, ...]  # the lengths on offer


SAME_DAY = Timing("the same day", 1, 0, (14, 21, 28, 42, 56, 84))
NEXT_DAY = Timing("by the next day", 3, 1, (9, 14, 21, 28))
WEEK = Timing("within a week", 7, 3, (8, 10, 13, 18))
FORTNIGHT = Timing("within two weeks", 14, 7, (8, 10, 13))
TIMINGS = (SAME_DAY, NEXT_DAY, WEEK, FORTNIGHT)


@dataclass(frozen=True)
class Plan:
    """An experiment before its schedule is drawn."""

    timing: Timing
    pairs: int
    noise: float  # the sd of the difference between the blocks of a pair, in points
    detectable: float  # points

    @property
    def days(self) -> int:
        return 2 * self.pairs * self.timing.block

    def draw(self, seed: int) -> str:
        """A schedule. A fair coin orders each pair, and the analysis rests on nothing else."""
        do, skip = DO * self.timing.block, SKIP * self.timing.block
        return "".join(
            do + skip if heads else skip + do for heads in np.random.default_rng(seed).random(self.pairs) < 0.5
        )


def plans(reward: Floats, timing: Timing) -> list[Plan]:
    """A plan of each length, shortest first. `reward` has each past calendar day's, and NaN for none."""
    rated = np.flatnonzero(~np.isnan(reward))
    reward = reward[rated[0] : rated[-1] + 1][-_NOISE_DAYS:] if len(rated) else reward[:0]
    lately = ~np.isnan(reward[-_LOGGING_DAYS:])
    logged = max((lately.sum() + 1) / (len(lately) + 1.25), _LEAST_LOGGED)
    noise = _pair_noise(reward, timing)
    day_sd = float(np.nanstd(reward)) if len(rated) > 1 else _USUAL_SD
    return [Plan(timing, pairs, noise, _detectable(noise, day_sd, logged, timing, pairs)) for pairs in timing.pairs]


def recommended(options: list[Plan]) -> Plan:
    """The shortest plan that could find an effect worth finding, within what a person can keep up."""
    bearable = [plan for plan in options if plan.days <= _MOST_RECOMMENDED_DAYS] or options[:1]
    return next((plan for plan in bearable if plan.detectable <= _WORTH_FINDING), bearable[-1])


def timing_for(curve: Floats) -> Timing:
    """The quickest timing whose counted days see most of an effect, given by days later."""
    arrived = np.cumsum(np.abs(curve))
    return next((timing for timing in TIMINGS if arrived[timing.block - 1] >= 0.7 * arrived[-1]), FORTNIGHT)


def _pair_noise(reward: Floats, timing: Timing) -> float:
    """The sd of the differences that pairs of blocks showed in the past, when nothing was assigned.

    Measuring it so takes in weekends, runs of mood and every other habit, without a model of any of them.
    """
    block, counted = timing.block, timing.block - timing.lead_in
    differences = np.zeros(0)
    if len(reward) >= 2 * block:
        means = block_means(sliding_window_view(reward, block), timing.lead_in)
        differences = means[block:] - means[:-block]
        differences = differences[~np.isnan(differences)]
    seen = len(differences) / (1.5 * block)  # they overlap, so they are worth fewer
    usual = 2 * _USUAL_SD**2 * (_USUAL_CARRY + (1 - _USUAL_CARRY) / counted)
    squares = (differences**2).sum() / (1.5 * block) + _USUAL_WEIGHT * usual
    return max(float(np.sqrt(squares / chdtri(seen + _USUAL_WEIGHT, 1 - _CAUTION))), _LEAST_NOISE)


def _detectable(noise: float, day_sd: float, logged: float, timing: Timing, pairs: int) -> float:
    """The effect that is detected with the promised power, allowing for slips and for days that go unrated."""
    counted = timing.block - timing.lead_in
    usable = pairs * (1 - (1 - logged) ** counted) ** 2
    # One pair is given up for the coarseness of a test on signs, which a t-test does not have.
    reach = (stdtrit(usable - 2, 1 - FINAL_RISK / 2) + stdtrit(usable - 2, POWER)) / np.sqrt(usable)
    widening = day_sd * np.sqrt(2 * logged * (1 - logged) / (pairs * counted))
    slips = 2 * KEPT * (1 - KEPT) / counted  # their variance, for an effect of 1
    effect = 0.0
    for _ in range(30):  # a greater effect makes slips noisier, so this is solved by repetition
        effect = (reach * np.sqrt(noise**2 + slips * effect**2) + widening) / (2 * KEPT - 1)
    return float(np.ceil(20 * effect) / 20)

"""What each habit may be worth now, given that a habit's worth can change.

The learner gives the worth over the whole diary. This asks of each habit whether its effect was swapped for another
at some point, and follows the chance of that through the learner's TD errors, a fortnight at a time. A habit that has
stopped working is so noticed within weeks, and one left alone for long slowly becomes as unknown as a new one.
"""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import solve_toeplitz
from scipy.special import softmax

from journal.learning.fit import Fit
from journal.learning.traces import HORIZON, LAGS
from journal.learning.values import HabitValue, Verdict
from journal.model.arrays import Floats

LIFETIME = 700  # days for which an effect is expected to last
_STEP, _STEPS = 14, 52  # two years are looked at
_LEAST_LOG = -200  # no fortnight rules an effect out altogether, which would leave nothing to divide by
_MOOD_DAYS = 30  # how far back mood is taken to carry

# The effects that a habit might change to: nothing, or one of these shapes at one of these sizes, in reward sds.
_CURVES = np.array(
    [
        LAGS == 0,
        0.5**LAGS,
        LAGS == 1,
        np.pad([0.7, -1.2, -0.6], (0, HORIZON - 3)),
        *(LAGS**2 * np.exp(-2 * LAGS / peak) for peak in (5, 11)),
    ]
)
_SHAPES = _CURVES / np.linalg.norm(_CURVES, axis=1, keepdims=True)
_SIZES = np.array([-0.7, -0.45, -0.25, -0.1, 0.1, 0.25, 0.45, 0.7])
_SIZE_CHANCE = np.array([0.075, 0.15, 0.15, 0.125, 0.125, 0.15, 0.15, 0.075])

# Lives differ in whether habits act at once or later too, and in how many do nothing. All of a person's habits
# together say which kind theirs is.
_PROMPT, _MIXED = (0.97, 0.01, 0.01, 0.006, 0.002, 0.002), (0.4, 0.16, 0.16, 0.12, 0.08, 0.08)  # by shape
_LIVES = ((_PROMPT, 0.1), (_PROMPT, 0.5), (_MIXED, 0.1), (_MIXED, 0.5))
_LIFE_CHANCE = np.array([0.3, 0.3, 0.1, 0.3])
# Lives x effects. Two come last: nothing, and the very curve that was learned, which only an unchanged habit can have.
_CHANCE = np.array([np.append((1 - idle) * np.outer(shapes, _SIZE_CHANCE), [idle, 0]) for shapes, idle in _LIVES])
_AS_LEARNED_CHANCE = 0.02


@dataclass(frozen=True, eq=False)
class Prospects:
    """An entry for each of the diary's habits. Values are in points."""

    learned: list[HabitValue]
    value: Floats
    sd: Floats
    untried_sd: float  # of something never tried, whose value is expected to be 0
    reward_sd: float


def prospects(fit: Fit, discount: float, today: int) -> Prospects:
    """The worth of each habit on a day, given as a date ordinal."""
    learned = fit.values(discount)
    worth = np.append(np.outer(_SHAPES @ float(discount) ** LAGS, fit.reward_sd * _SIZES), [0, 0])
    lived = -((int(fit.diary.days[0]) - today) // _STEP) if len(fit.diary.days) else 0
    life, same, changed = _follow(_likelihoods(fit, today)[max(_STEPS - lived, 0) :])
    # If nothing has changed, the learner knows best, provided that it could measure the habit.
    measured = np.array([value.verdict != Verdict.UNMEASURABLE for value in learned], bool)
    mean, sd = np.reshape([(value.value, value.sd) for value in learned], (-1, 2)).T
    first = np.where(measured, same.sum(axis=1) * mean, same @ worth) + changed @ worth
    second = np.where(measured, same.sum(axis=1) * (mean**2 + sd**2), same @ worth**2) + changed @ worth**2
    untried_sd = float(np.sqrt(life @ _CHANCE @ worth**2))
    return Prospects(learned, first, np.sqrt(np.maximum(second - first**2, 0)), untried_sd, fit.reward_sd)


def _follow(likelihoods: Floats) -> tuple[Floats, Floats, Floats]:
    """The chance of each kind of life; and of each habit's having each effect now, without a change and after one."""
    fresh, hazard, log_life = _CHANCE[:, None], _STEP / LIFETIME, np.log(_LIFE_CHANCE)
    same = fresh.repeat(likelihoods.shape[1], axis=1)
    same[..., -1] = _AS_LEARNED_CHANCE
    changed = np.zeros_like(same)
    for likelihood in likelihoods:
        same, changed = (1 - hazard) * same * likelihood, ((1 - hazard) * changed + hazard * fresh) * likelihood
        total = (same + changed).sum(axis=2, keepdims=True)
        same, changed, log_life = same / total, changed / total, log_life + np.log(total).sum(axis=(1, 2))
    life = softmax(log_life)
    return life, np.tensordot(life, same, 1), np.tensordot(life, changed, 1)


def _likelihoods(fit: Fit, today: int) -> Floats:
    """How well each possible effect of each habit explains each fortnight: steps x habits x effects."""
    diary, length = fit.diary, _STEP * _STEPS
    shape = (len(diary.habits), _STEPS, _CHANCE.shape[1])
    inside = (diary.days <= today) & (diary.days > today - length)
    if not inside.any() or not diary.habits:
        return np.ones(shape).swapaxes(0, 1)
    at = diary.days[inside] - today + length - 1
    known = fit.days.known[inside]
    weight, error = np.zeros((2, length))
    weight[at[known]] = 1 / fit.days.usual_error[inside][known]
    error[at[known]] = fit.days.error[inside][known]
    done, tracked, logged = diary.done.T, diary.tracked.T, diary.logged
    # The learner leaves out the days before a habit was first done. Here they are days without it.
    as_learned, as_done = np.zeros((2, len(done), length))
    as_learned[:, at] = ((done - (done.sum(axis=1) / np.maximum(tracked.sum(axis=1), 1))[:, None]) * tracked)[:, inside]
    as_done[:, at] = ((done - done.sum(axis=1, keepdims=True) / logged.sum()) * logged)[:, inside]

    credited = weight * _as_errors(fit, as_learned, fit.effects)
    unexplained = weight * error + credited  # with each habit's own credit put back
    traces = weight * _as_errors(fit, as_done[:, None], fit.reward_sd * _SHAPES)
    lean, firmness = (_by_step(traces * other).mT[..., None] for other in (unexplained[:, None], traces))
    log = np.zeros(shape)
    log[..., :-2] = (lean * _SIZES - firmness * _SIZES**2 / 2).reshape(*shape[:2], -1)
    log[..., -1] = _by_step(credited * (unexplained - credited / 2))
    return np.asarray(np.exp((log - log.max(axis=2, keepdims=True)).clip(_LEAST_LOG)).swapaxes(0, 1))


def _by_step(daily: Floats) -> Floats:
    return np.asarray(daily.reshape(*daily.shape[:-1], _STEPS, _STEP).sum(axis=-1))


def _as_errors(fit: Fit, series: Floats, curves: Floats) -> Floats:
    """The TD errors that effects would cause if unforeseen: less than all of a run, since mood gets some credit."""
    carry = np.array([1, *map(fit.carry, range(1, _MOOD_DAYS + 1))])
    taps = np.append(1, -solve_toeplitz(carry[:-1], carry[1:]))
    size = 2 ** int(np.ceil(np.log2(series.shape[-1] + HORIZON + _MOOD_DAYS)))
    spectrum = np.fft.rfft(series, size) * (np.fft.rfft(curves, size) * np.fft.rfft(taps, size))
    return np.fft.irfft(spectrum, size)[..., : series.shape[-1]]

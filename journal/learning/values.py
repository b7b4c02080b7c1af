"""Habit values and their verdicts."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from journal.learning import traces
from journal.learning.arrays import Floats
from journal.learning.belief import Belief, Chances, Evidence
from journal.learning.diary import Diary
from journal.learning.mixture import Band, Estimate, Mixture, normal_band
from journal.learning.sources import Reason
from journal.learning.training import Model

NOTICEABLE = 0.05  # reward sds: a value must pass this to count as helping or hurting
SMALL = 0.2  # reward sds: an interval inside this is "about nothing"
# The chance of passing NOTICEABLE that each grade needs. The prior is sceptical, so in simulated lives about 19 in 20
# firm verdicts are right.
_FIRM, _PROBABLE, _POSSIBLE = 0.75, 0.55, 0.35
FEWEST_FOR_FIRM = 7  # days with a habit, and without: fewer can all be one remarkable week


class Verdict(StrEnum):
    """What the diary supports saying. Only `helps` and `hurts` are firm."""

    HELPS = "helps"
    PROBABLY_HELPS = "probably helps"
    MAY_HELP = "may help"
    ABOUT_NOTHING = "about nothing"
    UNCLEAR = "unclear"
    MAY_HURT = "may hurt"
    PROBABLY_HURTS = "probably hurts"
    HURTS = "hurts"
    INSEPARABLE = "inseparable"
    UNMEASURABLE = "unmeasurable"


@dataclass(frozen=True)
class Graded(Estimate):
    """An estimate with its verdict."""

    verdict: Verdict
    sd: float
    chance_positive: float  # "exactly nothing" counts half, so 0.5 means no idea which way


@dataclass(frozen=True)
class HabitValue:
    """The discounted extra reward from doing a habit on one day, at its usual amount."""

    habit: str
    value: float
    low: float
    high: float
    verdict: Verdict
    sd: float
    chance_positive: float
    same_day: Graded
    later: Graded  # discounted; same_day.value + later.value == value
    times_done: int  # days
    times_skipped: int  # days on which it was tracked and not done
    usual_amount: float | None
    inseparable_from: tuple[str, ...]  # the value is then an equal share of `together`
    together: Graded | None
    reason: Reason | None  # why it is unmeasurable; the value is then 0 and the interval is the prior's


def no_evidence() -> Belief:
    """What is believed about a habit that the diary says nothing of."""
    return Belief(Evidence(np.zeros((1, traces.COUNT, traces.COUNT)), np.zeros((1, traces.COUNT))), Chances.at_first(1))


def habit_values(diary: Diary, model: Model, discount: float) -> list[HabitValue]:
    """A value for every habit, in the diary's order."""
    worth, scale = traces.worth(discount), model.features.scale
    questions = np.array([worth, traces.SAME_DAY, worth - traces.SAME_DAY])
    done, tracked = diary.done.sum(axis=0), diary.tracked.sum(axis=0)
    well_tried = np.minimum(done, tracked - done)[model.features.sources.habit] >= FEWEST_FOR_FIRM
    measured = _grade(model.posterior.belief.about(questions), scale, well_tried.tolist())
    unknown = [
        Graded(0, g.low, g.high, Verdict.UNMEASURABLE, g.sd, 0.5)
        for g in _grade(no_evidence().about(questions), scale, [False])[0]
    ]
    values = []
    for habit, role in enumerate(model.features.sources.roles):
        parts = unknown if role.source is None else measured[role.source]
        whole, same_day, later = [_share(part, role.share) for part in parts] if role.companions else parts
        values.append(
            HabitValue(
                habit=diary.habits[habit],
                **vars(whole),
                same_day=same_day,
                later=later,
                times_done=int(done[habit]),
                times_skipped=int(tracked[habit] - done[habit]),
                usual_amount=None if np.isnan(diary.usual_amount[habit]) else float(diary.usual_amount[habit]),
                inseparable_from=tuple(diary.habits[other] for other in role.companions),
                together=(parts[0] if role.share > 0 else _opposite(parts[0])) if role.companions else None,
                reason=role.reason,
            )
        )
    return values


def habit_band(model: Model, habit: int, at: Floats, questions: Floats) -> Band:
    """The band of one habit's `weights @ question` over rows of questions."""
    role = model.features.sources.roles[habit]
    belief = no_evidence() if role.source is None else model.posterior.belief.take([role.source])
    return band_of(belief.about(questions).times(model.features.scale), at, role.share)


def band_of(mixture: Mixture, at: Floats, share: float) -> Band:
    """A source's band as it bears on one habit. One of a bundle may deserve anything from none of it to all."""
    low, high = np.sort(np.sign(share) * np.reshape(mixture.interval(), (2, -1)), axis=0)
    if abs(share) < 1:
        low, high = np.minimum(low, 0), np.maximum(high, 0)
    return Band(at, share * mixture.mean.ravel(), low, high)


def dose_response(diary: Diary, model: Model, habit: int, discount: float) -> Band | None:
    """A habit's value by amount. For one done every day, it is the difference from the usual amount."""
    role, posterior, scale = model.features.sources.roles[habit], model.posterior, model.features.scale
    if not role.slopes:
        return None
    doses = diary.dose[diary.done[:, habit], habit]
    ends = [1.0, *(1 + slope.step * slope.most for slope in role.slopes)]
    doses = np.unique(np.quantile(doses, np.linspace(0, 1, 21), method="lower").clip(min(ends), max(ends)).round(6))
    worth = traces.worth(discount)
    usual = (
        habit_band(model, habit, doses, worth) if role.source is not None else normal_band(doses, 0 * doses, 0 * doses)
    )
    value, below, above = usual.value, (usual.value - usual.low) ** 2, (usual.high - usual.value) ** 2
    for slope in role.slopes:
        step, steps = (
            band_of(posterior.belief.take([slope.source]).about(worth).times(scale), doses, 1),
            slope.steps(doses),
        )
        value = value + steps * step.value
        below, above = below + (steps * (step.value - step.low)) ** 2, above + (steps * (step.high - step.value)) ** 2
    return Band(doses * diary.usual_amount[habit], value, value - np.sqrt(below), value + np.sqrt(above))


def _grade(mixture: Mixture, scale: float, well_tried: list[bool]) -> list[list[Graded]]:
    """Grade beliefs laid out as habits x questions."""
    low, high = mixture.interval()
    helps, hurts = mixture.chance_above(NOTICEABLE), 1 - mixture.chance_above(-NOTICEABLE)
    table = np.stack([mixture.mean, low, high, mixture.sd, mixture.chance_above(0), helps, hurts], axis=-1)
    return [
        [
            Graded(
                scale * value,
                scale * low,
                scale * high,
                _verdict(low, high, helps, hurts, tried),
                scale * sd,
                min(positive, 1.0),
            )
            for value, low, high, sd, positive, helps, hurts in habit
        ]
        for habit, tried in zip(table.tolist(), well_tried, strict=True)
    ]


def _verdict(low: float, high: float, helps: float, hurts: float, well_tried: bool) -> Verdict:
    chance, good = max(helps, hurts), helps > hurts
    if well_tried and chance >= _FIRM and (low > 0 or high < 0):
        return Verdict.HELPS if good else Verdict.HURTS
    if chance >= _PROBABLE:
        return Verdict.PROBABLY_HELPS if good else Verdict.PROBABLY_HURTS
    if chance >= _POSSIBLE:
        return Verdict.MAY_HELP if good else Verdict.MAY_HURT
    return Verdict.ABOUT_NOTHING if low > -SMALL and high < SMALL else Verdict.UNCLEAR


def _opposite(part: Graded) -> Graded:
    graded = list(Verdict)[:8]
    flipped = (
        part.verdict
        if part.verdict in (Verdict.ABOUT_NOTHING, Verdict.UNCLEAR)
        else graded[-1 - graded.index(part.verdict)]
    )
    return Graded(-part.value, -part.high, -part.low, flipped, part.sd, 1 - part.chance_positive)


def _share(bundle: Graded, share: float) -> Graded:
    whole = bundle if share > 0 else _opposite(bundle)
    value = abs(share) * whole.value
    chance = 0.5 + abs(share) * (whole.chance_positive - 0.5)
    return Graded(
        value, min(whole.low, 0), max(whole.high, 0), Verdict.INSEPARABLE, float(np.hypot(whole.sd, value)), chance
    )

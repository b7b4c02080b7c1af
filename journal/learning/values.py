"""Habit values and their verdicts."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from journal.learning import traces
from journal.learning.belief import Belief, Chances, Evidence
from journal.learning.diary import Diary
from journal.learning.mixture import Band, Estimate, Mixture, normal_band
from journal.learning.sources import Reason, Role
from journal.learning.training import Model
from journal.model.arrays import Floats

NOTICEABLE = 0.05  # reward sds: a value must pass this to count as helping or hurting
SMALL = 0.2  # reward sds: a value that is all but surely inside this is "about nothing"
# The chance of passing NOTICEABLE that each grade needs. The prior is sceptical, so in simulated lives over 9 in 10
# firm verdicts are right.
_FIRM, _PROBABLE, _POSSIBLE = 0.7, 0.5, 0.35
_SURELY_SMALL = 0.96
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


_HELPING = (Verdict.HELPS, Verdict.PROBABLY_HELPS, Verdict.MAY_HELP)
_HURTING = (Verdict.HURTS, Verdict.PROBABLY_HURTS, Verdict.MAY_HURT)
_OPPOSITES = dict(zip(_HELPING + _HURTING, _HURTING + _HELPING, strict=True))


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


def habit_values(diary: Diary, model: Model, discount: float, habits: Sequence[int]) -> list[HabitValue]:
    """The value of each of some habits."""
    worth, scale, sources = traces.worth(discount), model.features.scale, model.features.sources
    questions = np.array([worth, traces.SAME_DAY, worth - traces.SAME_DAY])
    wanted = {sources.roles[habit].source for habit in habits}
    rows = sorted(source for source in wanted if source is not None)
    well_tried = [min(_times(diary, int(sources.habit[row]))) >= FEWEST_FOR_FIRM for row in rows]
    graded = _grade(model.posterior.belief.take(rows).about(questions), scale, well_tried)
    parts: dict[int | None, list[Graded]] = dict(zip(rows, graded, strict=True))
    if None in wanted:
        expected = _grade(no_evidence().about(questions), scale, [False])[0]
        parts[None] = [Graded(0.0, g.low, g.high, Verdict.UNMEASURABLE, g.sd, 0.5) for g in expected]
    return [_habit_value(diary, habit, sources.roles[habit], parts[sources.roles[habit].source]) for habit in habits]


def _habit_value(diary: Diary, habit: int, role: Role, parts: list[Graded]) -> HabitValue:
    parts = parts if role.share > 0 else [_opposite(part) for part in parts]
    whole, same_day, later = [_share(part, abs(role.share)) for part in parts] if role.companions else parts
    times_done, times_skipped = _times(diary, habit)
    return HabitValue(
        habit=diary.habits[habit],
        **vars(whole),
        same_day=same_day,
        later=later,
        times_done=times_done,
        times_skipped=times_skipped,
        usual_amount=None if np.isnan(diary.usual_amount[habit]) else float(diary.usual_amount[habit]),
        inseparable_from=tuple(diary.habits[other] for other in role.companions),
        together=parts[0] if role.companions else None,
        reason=role.reason,
    )


def _times(diary: Diary, habit: int) -> tuple[int, int]:
    done = int(np.count_nonzero(diary.done[:, habit]))
    return done, int(np.count_nonzero(diary.tracked[:, habit])) - done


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
    doses = np.quantile(diary.dose[diary.done[:, habit], habit], np.linspace(0, 1, 41), method="lower")
    doses = np.unique(
        [*doses.clip(role.slopes[0].least, role.slopes[0].most), role.slopes[0].least, role.slopes[0].most]
    )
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
        low, high = np.sort([steps * step.low, steps * step.high], axis=0) - steps * step.value
        value, below, above = value + steps * step.value, below + low**2, above + high**2
    return Band(doses * diary.usual_amount[habit], value, value - np.sqrt(below), value + np.sqrt(above))


def _grade(mixture: Mixture, scale: float, well_tried: list[bool]) -> list[list[Graded]]:
    """Grade beliefs laid out as habits x questions."""
    low, high = mixture.interval()
    helps, hurts = mixture.chance_above(NOTICEABLE), 1 - mixture.chance_above(-NOTICEABLE)
    chance, small = np.maximum(helps, hurts), mixture.chance_above(-SMALL) - mixture.chance_above(SMALL)
    firm = (chance >= _FIRM) & ((low > 0) | (high < 0)) & np.array(well_tried, dtype=bool)[:, None]
    # The interval must agree, or a habit would be dismissed only because its neighbours do nothing.
    nothing = (small >= _SURELY_SMALL) & (np.maximum(-low, high) < 2 * SMALL)
    verdicts = np.select(
        [firm, chance >= _PROBABLE, chance >= _POSSIBLE, nothing],
        [*(np.where(helps > hurts, *pair) for pair in zip(_HELPING, _HURTING, strict=True)), Verdict.ABOUT_NOTHING],
        Verdict.UNCLEAR,
    )
    numbers = np.stack(
        [scale * mixture.mean, scale * low, scale * high, scale * mixture.sd, mixture.chance_above(0).clip(0, 1)],
        axis=-1,
    )
    return [
        [
            Graded(value, low, high, Verdict(verdict), sd, positive)
            for (value, low, high, sd, positive), verdict in zip(*habit, strict=True)
        ]
        for habit in zip(numbers.tolist(), verdicts.tolist(), strict=True)
    ]


def _opposite(part: Graded) -> Graded:
    verdict = _OPPOSITES.get(part.verdict, part.verdict)
    return Graded(-part.value, -part.high, -part.low, verdict, part.sd, 1 - part.chance_positive)


def _share(whole: Graded, share: float) -> Graded:
    value, chance = share * whole.value, 0.5 + share * (whole.chance_positive - 0.5)
    sd = float(np.hypot(whole.sd, value))
    return Graded(value, min(whole.low, 0.0), max(whole.high, 0.0), Verdict.INSEPARABLE, sd, chance)

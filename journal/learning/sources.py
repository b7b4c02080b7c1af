"""Which series the learner credits with reward, and which habits it cannot measure or tell apart."""

from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np

from journal.learning.arrays import Flags, Floats, Ints
from journal.learning.diary import Diary

FEWEST_DAYS = 3  # with a habit, and without it
FEWEST_RATED_DAYS = 5
_FEWEST_DOSE_DAYS = 6  # on one side of the usual amount
_INSEPARABLE_CORRELATION = 0.9


class Reason(StrEnum):
    """Why a habit cannot be measured so far."""

    FEW_RATINGS = "too few days are rated"
    SAME_RATING = "every day has the same rating"
    RARE = "done too few times"
    ALWAYS = "done nearly every day"


@dataclass(frozen=True)
class Slope:
    """How far a day's amount goes past the usual one in one direction, in typical steps."""

    source: int
    step: float  # in doses; negative for "less than usual"
    most: float  # steps; a wild amount counts as no more than this

    def steps(self, dose: Floats) -> Floats:
        return np.where(dose > 0, np.clip((dose - 1) / self.step, 0, self.most), 0)


@dataclass(frozen=True)
class Role:
    """The part that one habit plays in the fit."""

    source: int | None  # its row among the sources
    reason: Reason | None = None
    share: float = 1  # of that source's effect; negative for a habit done exactly when the source is not
    companions: tuple[int, ...] = ()  # the other habits in the same source
    slopes: tuple[Slope, ...] = ()


@dataclass(frozen=True, eq=False)
class Sources:
    """A row for each measurable habit or inseparable bundle, then rows for amounts above and below the usual."""

    series: Floats  # sources x days, less each one's mean; 0, the usual, where unknown
    mean: Floats
    habit: Ints  # the habit whose record each row follows
    bundles: int  # how many rows are about doing, rather than amounts
    roles: tuple[Role, ...]  # one per habit

    def __len__(self) -> int:
        return len(self.mean)


def find_sources(diary: Diary) -> Sources:
    """Sources in an order set by their content, so that naming or ordering habits cannot change a digit."""
    order = sorted(range(len(diary.habits)), key=lambda habit: diary.dose[:, habit].tobytes())
    reasons = _reasons(diary)
    roles = [Role(None, reason) for reason in reasons]
    rows: list[Floats] = []
    leaders: list[int] = []
    for bundle in _bundles(diary, [habit for habit in order if reasons[habit] is None]):
        for habit, sign in bundle.items():
            roles[habit] = Role(len(rows), None, sign / len(bundle), tuple(sorted(set(bundle) - {habit})))
        leaders.append(next(iter(bundle)))
        rows.append(diary.done[:, leaders[-1]].astype(float))
    bundles = len(rows)
    for habit in order:
        if reasons[habit] in (None, Reason.ALWAYS) and not np.isnan(diary.usual_amount[habit]):
            slopes = _slopes(diary.dose[:, habit], len(rows))
            roles[habit] = replace(roles[habit], slopes=slopes)
            rows += [slope.steps(diary.dose[:, habit]) for slope in slopes]
            leaders += [habit] * len(slopes)
    series = np.reshape(rows, (len(rows), len(diary.days)))
    known = diary.tracked.T[leaders]
    mean = series.sum(axis=1) / known.sum(axis=1)
    return Sources((series - mean[:, None]) * known, mean, np.array(leaders, dtype=np.int64), bundles, tuple(roles))


def _reasons(diary: Diary) -> list[Reason | None]:
    rewards = diary.reward[diary.rated]
    if len(rewards) < FEWEST_RATED_DAYS:
        return [Reason.FEW_RATINGS] * len(diary.habits)
    if np.ptp(rewards) <= 1e-12 * np.abs(rewards).max():
        return [Reason.SAME_RATING] * len(diary.habits)
    times, skips = diary.done.sum(axis=0), (diary.tracked & ~diary.done).sum(axis=0)
    return [
        Reason.RARE if did < FEWEST_DAYS else Reason.ALWAYS if skipped < FEWEST_DAYS else None
        for did, skipped in zip(times, skips, strict=True)
    ]


def _bundles(diary: Diary, habits: list[int]) -> list[dict[int, int]]:
    """Habits that almost always come together (+1), or almost always stand in for each other (-1)."""
    done = diary.done[:, habits].astype(np.float32)
    skipped = (diary.tracked & ~diary.done)[:, habits].astype(np.float32)
    both, neither, only = (
        np.asarray(a.T @ b, dtype=float) for a, b in ((done, done), (skipped, skipped), (done, skipped))
    )
    margins = (both + only) * (both + only.T) * (neither + only) * (neither + only.T)
    correlation = (both * neither - only * only.T) / np.sqrt(np.maximum(margins, 1))
    exceptions = np.where(correlation > 0, only + only.T, both + neither)
    tied = (exceptions < FEWEST_DAYS) & (np.abs(correlation) > _INSEPARABLE_CORRELATION)
    free: Flags = np.ones(len(habits), dtype=bool)
    bundles = []
    for leader in np.argsort(-(done + skipped).sum(axis=0), kind="stable"):
        if free[leader]:
            free[leader] = False
            members = np.flatnonzero(tied[leader] & free)
            free[members] = False
            bundles.append({habits[leader]: 1} | {habits[m]: int(np.sign(correlation[leader, m])) for m in members})
    return bundles


def _slopes(dose: Floats, first_source: int) -> tuple[Slope, ...]:
    """A slope each side of the usual amount, where it has been left often enough, so that a curve can bend."""
    slopes: list[Slope] = []
    for sign in (-1, 1):
        beyond = sign * (dose[dose > 0] - 1)
        beyond = beyond[beyond > 1e-6]
        if len(beyond) >= _FEWEST_DOSE_DAYS:
            most = np.quantile(beyond, 0.95, method="lower")
            step = np.minimum(beyond, most).mean()
            slopes.append(Slope(first_source + len(slopes), float(sign * step), float(most / step)))
    return tuple(slopes)

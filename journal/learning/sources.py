"""Which series the learner credits with reward, and which habits it cannot measure or tell apart."""

from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np

from journal.learning.diary import Diary
from journal.model.arrays import Flags, Floats, Ints

FEWEST_DAYS = 3  # with a habit, and without it
FEWEST_RATED_DAYS = 5
_FEWEST_DOSE_DAYS = 6  # on one side of the usual amount
_FEWEST_DAYS_APART = 7  # to tell two habits apart, if they are correlated beyond this:
_INSEPARABLE_CORRELATION = 0.9
_ENTANGLED_CORRELATIONS = (0.78, 0.9)  # at which it begins, and is complete
_LATELY = np.concatenate([[0], 0.9 ** np.arange(40)])  # the weight of each earlier day in a guess
_USUAL_DAYS = 3  # and of the usual rate


class Reason(StrEnum):
    """Why a habit cannot be measured so far."""

    FEW_RATINGS = "too few days are rated"
    SAME_RATING = "every day has the same rating"
    RARE = "done too few times"
    ALWAYS = "done nearly every day"


@dataclass(frozen=True)
class Slope:
    """How far a day's amount is from the usual one, in typical steps."""

    source: int
    least: float  # doses; a wild amount counts as no more than these
    most: float
    bend: bool  # whether less than usual counts the same way as more, which lets a dose response curve
    step: float = 1

    def steps(self, dose: Floats) -> Floats:
        beyond = np.where(dose > 0, dose.clip(self.least, self.most) - 1, 0)
        return (np.abs(beyond) if self.bend else beyond) / self.step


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
    """A row for each measurable habit or inseparable bundle, then rows for how amounts differ from the usual."""

    series: Floats  # sources x days, less each one's mean; a guess where unknown
    mean: Floats
    habit: Ints  # the habit whose record each row follows
    entangled: Floats  # from 0 to 1: how nearly each row always comes with some other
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
    series = _fill((series - mean[:, None]) * known, known)
    return Sources(series, mean, np.array(leaders, dtype=np.int64), _entangled(series), bundles, tuple(roles))


def _entangled(series: Floats) -> Floats:
    overlap = series @ series.T
    size = np.sqrt(np.diag(overlap)) + 1e-9
    np.fill_diagonal(overlap, 0)
    closest = np.abs(overlap / np.outer(size, size)).max(axis=1, initial=0)
    return np.asarray(np.interp(closest, _ENTANGLED_CORRELATIONS, [0, 1]))


def _fill(series: Floats, known: Flags) -> Floats:
    """Guess unknown days from the weeks before, as far as that works on known ones. After a long gap it gives 0.

    Habits come in phases, and slow traces would otherwise miss them. Later days are no guide, as they react to mood.
    """
    for row, seen in zip(series, known, strict=True):
        lately = np.convolve(row, _LATELY)[: len(row)] / (np.convolve(seen, _LATELY)[: len(row)] + _USUAL_DAYS)
        reliability = np.clip(lately[seen] @ row[seen] / (lately[seen] @ lately[seen] + 1e-9), 0, 1)
        row[~seen] = reliability * lately[~seen]
    return series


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
    tied = (exceptions < _FEWEST_DAYS_APART) & (np.abs(correlation) > _INSEPARABLE_CORRELATION)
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
    """A straight line through the usual amount, and a bend at it if it has often been left in both directions."""
    sides = [dose[(dose > 0) & (dose < 1)], dose[dose > 1]]
    varied = [len(side) >= _FEWEST_DOSE_DAYS for side in sides]
    least = float(sides[0].min()) if varied[0] else 1.0
    most = float(np.quantile(sides[1], 0.95, method="lower")) if varied[1] else 1.0
    slopes = [Slope(first_source + number, least, most, bend=number == 1) for number in range(sum(varied))]
    return tuple(replace(slope, step=float(np.abs(slope.steps(np.concatenate(sides))).mean())) for slope in slopes)

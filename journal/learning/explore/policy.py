"""What to suggest: whatever could plausibly be worth most. This is an upper confidence bound, and uses no coin."""

from dataclasses import dataclass

import numpy as np

from journal.learning.diary import Diary
from journal.learning.explore.prospects import Prospects
from journal.learning.reading.grades import FIRM, PROBABLE, lean
from journal.model.arrays import Flags
from journal.model.explore import SuggestionKind

OPTIMISM = 0.9  # sds, while the meter is at its target
RUT_OPTIMISM = 0.5  # sds more, with the meter at zero
NUDGE_DAYS = 14  # for which a habit that was taken up on a suggestion is still being picked up
_LATELY, _ROUTINE_SHARE = 14, 0.6  # a habit done on this share of so many logged days needs no suggesting
_SHORTEST_LAPSE = 4  # logged days; a habit is dropped after this, or twice its usual gap if that is longer
_HARM, _GOOD = -0.1, 0.15  # reward sds
_DOUBT = 0.4  # a habit is known once the doubt about it is this share of that about an untried one


@dataclass(frozen=True)
class Pick:
    """A habit worth suggesting, by its column in the diary. None stands for any idea that was never tried."""

    habit: int | None
    kind: SuggestionKind
    promise: float  # points
    last_done: int | None = None  # a date ordinal
    lapsed: bool = False


def rank(diary: Diary, prospects: Prospects, nudged: Flags, shortfall: float, today: int) -> list[Pick]:
    """All that is worth suggesting, best first.

    `nudged` marks habits lately done on a suggestion. `shortfall` is the share of the meter's target that is not met.
    """
    optimism = OPTIMISM + RUT_OPTIMISM * shortfall
    rows = np.flatnonzero(diary.logged & (diary.days <= today))
    done = diary.done[rows]
    routine = done[-_LATELY:].sum(axis=0) >= _ROUTINE_SHARE * _LATELY
    picks = []
    for habit in range(len(diary.habits)):
        times = np.flatnonzero(done[:, habit])
        if not len(times):
            picks.append(Pick(habit, "new", optimism * prospects.untried_sd))
            continue
        last_done = int(diary.days[rows[times[-1]]])
        usual_gap = np.diff(times[-10:]).mean() if len(times) > 1 else 0
        lapsed = bool(len(rows) - 1 - times[-1] >= max(_SHORTEST_LAPSE, 2 * usual_gap))
        kind = _kind(prospects, habit, lapsed or nudged[habit])
        if kind and last_done < today and (nudged[habit] or lapsed or not routine[habit]):
            promise = float(prospects.value[habit] + optimism * prospects.sd[habit])
            picks.append(Pick(habit, kind, promise, last_done, lapsed))
    picks.append(Pick(None, "new", optimism * prospects.untried_sd))
    return sorted(picks, key=lambda pick: -pick.promise)


def _kind(prospects: Prospects, habit: int, needs_a_nudge: bool) -> SuggestionKind | None:
    """None for what looks harmful, what is known to do little, and what is good and being done anyway."""
    evidence = lean(prospects.learned[habit].verdict)
    value = prospects.value[habit] / prospects.reward_sd
    if evidence < 0 or value < _HARM:
        return None
    if evidence >= PROBABLE and value > _GOOD:
        return "dropped" if needs_a_nudge else "uncertain" if evidence < FIRM else None
    return "uncertain" if value > _GOOD or prospects.sd[habit] > _DOUBT * prospects.untried_sd else None

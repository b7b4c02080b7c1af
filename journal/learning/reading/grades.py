"""Verdicts as numbers, for comparing and sorting them."""

from journal.learning.values import HabitValue, Verdict

POSSIBLE, PROBABLE, FIRM = 1, 2, 3
_LEANS = {
    Verdict.HELPS: FIRM,
    Verdict.PROBABLY_HELPS: PROBABLE,
    Verdict.MAY_HELP: POSSIBLE,
    Verdict.MAY_HURT: -POSSIBLE,
    Verdict.PROBABLY_HURTS: -PROBABLE,
    Verdict.HURTS: -FIRM,
}


def lean(verdict: Verdict) -> int:
    """How strongly the evidence points up or down, from -FIRM to FIRM. It is 0 if it points neither way."""
    return _LEANS.get(verdict, 0)


def is_open(verdict: Verdict) -> bool:
    """Whether a habit has been measured, but not yet well enough to say."""
    return verdict == Verdict.UNCLEAR or 0 < abs(lean(verdict)) < FIRM


def clarity(value: HabitValue) -> tuple[int, float]:
    """Sorts the habits that the diary says most about last: by their best evidence, then by size."""
    parts = (value.together or value, value.same_day, value.later)
    return max(abs(lean(part.verdict)) for part in parts), abs(value.value)

"""Which few things about a diary are worth saying first."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from journal.learning.fit import Fit
from journal.learning.reading.amounts import Extremes, extremes
from journal.learning.reading.facts import Facts
from journal.learning.reading.grades import PROBABLE, lean
from journal.learning.reading.timing import Timing
from journal.learning.values import HabitValue, Verdict
from journal.model.settings import DEFAULT_DISCOUNT

MOST_FINDINGS = 4
_MOST_FIRST_LOOKS = 2
_STRIKING = 2.5  # standard errors: a plain gap that a tracker would announce


class Topic(Enum):
    """What a finding says of its habit."""

    EFFECT = auto()  # what it does, now and later
    BUNDLE = auto()  # what it does together with those it cannot be told from
    AMOUNT = auto()  # some amounts of it go better than others
    MIRAGE = auto()  # it looks as if it matters, but something else accounts for that
    NOTHING = auto()  # it makes little difference
    FIRST_LOOK = auto()  # the plain facts, for want of anything firmer


@dataclass(frozen=True)
class Finding:
    topic: Topic
    habit: str
    amounts: Extremes | None = None


def leading(fit: Fit, undiscounted: Sequence[HabitValue], facts: Mapping[str, Facts]) -> list[Finding]:
    """The best-supported effects and one mirage. Weaker things are said only while there is little else."""
    effects = sorted(_effects(fit, undiscounted), key=lambda found: found[0], reverse=True)
    strong = [finding for weight, finding in effects if weight[0] >= PROBABLE]
    hints = [finding for weight, finding in effects if weight[0] < PROBABLE]
    by_gap = sorted(
        (value for value in undiscounted if value.verdict not in (Verdict.UNMEASURABLE, Verdict.INSEPARABLE)),
        key=lambda value: -_standing_out(facts[value.habit]),
    )
    telling = {finding.habit for _, finding in effects}
    quiet = [value for value in by_gap if value.habit not in telling]
    mirages = [Finding(Topic.MIRAGE, value.habit) for value in quiet if _is_mirage(value, facts[value.habit])][:1]
    found = strong[: MOST_FINDINGS - len(mirages)] + mirages
    nothing = [Finding(Topic.NOTHING, value.habit) for value in quiet if value.verdict == Verdict.ABOUT_NOTHING]
    for finding in hints + nothing[-1:]:
        if len(found) < MOST_FINDINGS - 1 and finding.habit not in {other.habit for other in found}:
            found.append(finding)
    looks = [Finding(Topic.FIRST_LOOK, value.habit) for value in quiet if _standing_out(facts[value.habit]) >= 1]
    return found or looks[:_MOST_FIRST_LOOKS]


def _effects(fit: Fit, values: Sequence[HabitValue]) -> list[tuple[tuple[int, bool, float], Finding]]:
    """Each effect with its claim to the lead: evidence, then being two-sided, then its part in the whole diary."""
    effects = []
    bundled: set[str] = set()
    for value in values:
        timing, often = Timing.of(value), math.sqrt(min(value.times_done, value.times_skipped))
        if timing.pattern:
            size = sum(abs(part.value) for part in (timing.now, timing.later) if lean(part.verdict))
            effects.append(((timing.strength, timing.two_sided, size * often), Finding(Topic.EFFECT, value.habit)))
        elif value.together and lean(value.together.verdict) and value.habit not in bundled:
            bundled |= set(value.inseparable_from)
            weight = abs(lean(value.together.verdict)), False, abs(value.together.value) * often
            effects.append((weight, Finding(Topic.BUNDLE, value.habit)))
        elif value.usual_amount and (amounts := extremes(fit.dose_response(value.habit, DEFAULT_DISCOUNT))):
            weight = PROBABLE, False, amounts.gap * math.sqrt(value.times_done)
            effects.append((weight, Finding(Topic.AMOUNT, value.habit, amounts)))
    return effects


def _standing_out(facts: Facts) -> float:
    return abs(facts.gap) / facts.error if facts.comparable else 0


def _is_mirage(value: HabitValue, facts: Facts) -> bool:
    explained = sum(one.part for one in facts.explanations)
    return _standing_out(facts) >= _STRIKING and explained / facts.gap >= 0.5 > value.same_day.value / facts.gap

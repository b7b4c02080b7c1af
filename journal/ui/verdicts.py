"""The words for verdicts, on every page. Importing this loads neither Altair nor pandas."""

from html import escape

from journal.learning.mixture import Estimate
from journal.learning.reading.grades import lean
from journal.learning.values import HabitValue, Verdict
from journal.ui.words import signed

MEANINGS = {
    Verdict.HELPS: "Strong evidence in your journal that it goes with better days.",
    Verdict.PROBABLY_HELPS: "Fair evidence of better days, short of firm.",
    Verdict.MAY_HELP: "A hint of better days, which could well be chance.",
    Verdict.ABOUT_NOTHING: "Enough evidence to say that any effect is small.",
    Verdict.UNCLEAR: "Too little evidence to say either way.",
    Verdict.MAY_HURT: "A hint of worse days, which could well be chance.",
    Verdict.PROBABLY_HURTS: "Fair evidence of worse days, short of firm.",
    Verdict.HURTS: "Strong evidence in your journal that it goes with worse days.",
    Verdict.INSEPARABLE: "So far it has gone so closely with another habit that they can only be measured together.",
    Verdict.UNMEASURABLE: "There are too few days with it, or without it, to compare.",
}


def verdict_name(verdict: Verdict) -> str:
    """Such as "Probably helps"."""
    return verdict.capitalize() + " so far" * (verdict in (Verdict.UNMEASURABLE, Verdict.INSEPARABLE))


def tone(verdict: Verdict) -> str:
    """The colour that goes with a verdict: good, bad or neutral."""
    return "good" if lean(verdict) > 0 else "bad" if lean(verdict) < 0 else "neutral"


def badge(verdict: Verdict) -> str:
    """A verdict as a small label, in HTML."""
    return f'<span class="verdict {tone(verdict)}">{escape(verdict_name(verdict))}</span>'


def points(number: float) -> str:
    """A reward with its sign. Small ones get a second decimal, since most real effects are small."""
    return signed(number, 2 if abs(number) < 0.995 else 1)


def interval(estimate: Estimate | HabitValue) -> str:
    """Such as "+0.05 to +0.42"."""
    return f"{points(estimate.low)} to {points(estimate.high)}"

"""What I tend to do beside what is worth doing."""

from collections.abc import Sequence

import streamlit as st

from journal.learning.patterns import policy
from journal.learning.patterns.evidence import Shortfall
from journal.learning.patterns.policy import Tendency
from journal.model.wording import listed
from journal.services.patterns import situations
from journal.services.patterns.situations import When
from journal.ui import session, waiting
from journal.ui.parts import heading, notice, say, tabs
from journal.ui.patterns import curves, frame, rows

_DAYS = {
    "any": "Any day",
    "weekday": "Monday to Friday",
    "weekend": "Weekends",
    "low": "When you start low",
    "high": "When you start high",
}


def show() -> None:
    heading("What you tend to do", "policy")
    tabs("policy", {"Worth doing?": _tendencies, "Learning curves": curves.show}, kept=True)


def _tendencies() -> None:
    journal = session.journal()
    when: When = st.selectbox(
        "Situation",
        situations.kinds_of_day(journal),
        format_func=lambda when: _DAYS.get(when.kind, f"Days with {when.circumstance}"),
    )
    with waiting.learning():
        found = situations.tendencies(journal, when)
    if isinstance(found, Shortfall):
        frame.needs(found, "logged days" if when.kind == "any" else "logged days of this kind")
    elif not found:
        frame.needs_a_habit()
    else:
        notice(_sentence(found))
        _chart(found)
        say(
            f"A bar is how often you did it lately (up to {policy.RECENT_DAYS} such days). A dot is its value, and the"
            " line its likely range (90%). Only firm values get a label, and only you know what is practical.",
            quiet=True,
        )


def _sentence(found: Sequence[Tendency]) -> str:
    def named(mismatch: policy.Mismatch) -> str:
        ranked = sorted((t for t in found if t.mismatch == mismatch), key=lambda t: -abs(t.worth.value))
        return listed([f"{t.habit} ({t.share:.0%} of days)" for t in ranked[:3]])

    sentences = [
        f"{lead}: {names}."
        for lead, names in (("Valuable but neglected", named("neglected")), ("Costly but frequent", named("frequent")))
        if names
    ]
    if sentences:
        return " ".join(sentences)
    if any(tendency.firm for tendency in found):
        return "Where your journal is sure of a habit's value, what you do already fits it."
    return "No habit has a firm value yet, so nothing can be called neglected or overdone."


def _chart(found: Sequence[Tendency]) -> None:
    ranked = sorted(found, key=lambda t: (not t.mismatch, not t.firm, -abs(t.worth.value)))
    shown = sorted(rows.first_few(ranked, "habits"), key=lambda t: -t.worth.value)
    drawn = [rows.Row(t.habit, [t.worth], t.mismatch or "", bool(t.mismatch), [t.share]) for t in shown]
    rows.ranges(drawn, ["Value"], "Value, in points", "How often you do each habit, and its value")

"""Planning an experiment: the habit, how soon its effect would show, and how long to run."""

import datetime as dt

import streamlit as st

from journal.learning.explore import design
from journal.learning.explore.design import Plan
from journal.learning.reading.grades import lean
from journal.services.explore import planning
from journal.ui import session
from journal.ui.parts import attempt, follow, heading, notice, say
from journal.ui.verdicts import verdict_name

HABIT = "experiment-habit"
_HARD_TO_SEE = 1.0  # points


def show(today: dt.date, wanted: str) -> None:
    journal = session.journal()
    heading("Find out", "randomised trial")
    say(
        "A journal shows what goes together. To learn what causes what, let chance pick a habit's days.",
        quiet=True,
    )
    candidates = {value.habit: value for value in planning.candidates(journal)}
    if not candidates:
        notice("Once you have a habit that is yours to choose, you can put it to the test here.")
        return
    if wanted and wanted not in candidates:
        notice(f"Your journal has strong evidence against {wanted}, so we will not ask you to do more of it.")
    chosen = next(name for name in (wanted, st.session_state.get(HABIT), *candidates) if name in candidates)
    name = st.selectbox("Habit", candidates, list(candidates).index(follow(HABIT, chosen)), key=HABIT)
    value = candidates[name]
    caution = " Do no more of it than you usually would, and stop whenever you like." * (lean(value.verdict) < 0)
    say(f"Its verdict: {verdict_name(value.verdict).lower()}.{caution}", quiet=True)
    timing = st.radio(
        "When would you feel it?",
        design.TIMINGS,
        design.TIMINGS.index(planning.likely_timing(journal, value)),
        format_func=lambda option: option.name.capitalize(),
        horizontal=True,
        key=f"explore-option-timing-{name.encode().hex()}",
    )
    plans = planning.plans(journal, timing)
    plan = st.radio(
        "For how long?",
        plans,
        plans.index(design.recommended(plans)),
        format_func=lambda option: f"{_length(option)}: could detect {option.detectable:.2f} points",
        key=f"explore-option-length-{timing.block}",
    )
    notice(_promise(plan), f"{_length(plan)}, from {_first_day(today)}.")
    st.button("Draw my schedule", type="primary", on_click=attempt, args=(planning.start, name, plan, today))


def _length(plan: Plan) -> str:
    return f"{plan.days // 7} weeks" if plan.days % 7 == 0 else f"{plan.days} days"


def _first_day(today: dt.date) -> str:
    return "today" if planning.first_day(session.journal(), today) == today else "tomorrow"


def _promise(plan: Plan) -> str:
    timing = plan.timing
    blocks = "You will do it on half the days (do days) and skip it on the rest."
    if timing.lead_in:
        blocks = (
            f"You will do it or skip it for {timing.block} days at a time, and the last "
            f"{timing.block - timing.lead_in} days of each block count."
        )
    size = " That is a large effect, and few habits have one." * (plan.detectable >= _HARD_TO_SEE)
    return (
        f"{blocks} Given how your days vary, there is an {design.POWER:.0%} chance of a clear answer if it changes "
        f"them by {plan.detectable:.2f} points and you keep to the schedule "
        f"{10 * design.KEPT:.0f} days in 10.{size} A smaller effect may well end in “can't tell”."
    )

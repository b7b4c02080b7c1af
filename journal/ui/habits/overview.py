"""The first tab: what stands out, the ranking, and what cannot be ranked yet."""

import streamlit as st

from journal.learning.reading import timing
from journal.learning.reading.findings import Finding, Topic
from journal.learning.reading.grades import lean
from journal.learning.sources import FEWEST_DAYS, FEWEST_RATED_DAYS, Reason
from journal.model.wording import counted
from journal.services import habits, values
from journal.services.values import Reading
from journal.ui import session
from journal.ui.habits import controls, parts, ranking, sentences
from journal.ui.parts import attempt, heading, notice, say
from journal.ui.tables import table
from journal.ui.verdicts import tone

_YOUNG = 60  # rated days, before which little can be firm
_PATIENCE = "Big effects show within a month or two. Small and slow ones take a year or more."
_LABELS = {
    Topic.BUNDLE: "Inseparable so far",
    Topic.AMOUNT: "The amount matters",
    Topic.MIRAGE: "Not what it seems",
    Topic.NOTHING: "About nothing",
    Topic.FIRST_LOOK: "A first look",
}


def show(reading: Reading) -> None:
    if all(value.reason for value in reading.undiscounted.values()):
        _not_yet(reading)
    else:
        _findings(reading)
        _offer_to_mark_feelings(reading)
        heading("What each is worth", "value")
        ranking.show()
    if reading.fit.diary.rated.sum() >= FEWEST_RATED_DAYS:
        _unranked(reading)
    _left_out(reading)


def _not_yet(reading: Reading) -> None:
    """What is still needed before there is anything to rank."""
    rated = int(reading.fit.diary.rated.sum())
    if rated < FEWEST_RATED_DAYS:
        notice(
            "Log how your days were and what you did. This page will work out what each habit seems to bring you, "
            "that day and in the days after.",
            "Nothing to rank yet.",
        )
        st.progress(rated / FEWEST_RATED_DAYS, f"{rated} of {FEWEST_RATED_DAYS} rated days before a first look")
    elif any(value.reason == Reason.SAME_RATING for value in reading.undiscounted.values()):
        notice("Habits can be compared once some days are better than others.", "Every day has the same reward so far.")
    else:
        needs = f"A habit needs {FEWEST_DAYS} days with it and {FEWEST_DAYS} without. Tick what you did as you log."
        notice(needs, "Nothing to compare yet.")
    if not session.journal().demo:
        st.button("See a simulated year", icon=":material/play_circle:", on_click=session.show_demo, args=(True,))
    say(_PATIENCE, quiet=True)
    controls.discount_slider(reading.settings.discount)


def _findings(reading: Reading) -> None:
    if reading.fit.diary.rated.sum() < _YOUNG:
        notice(_PATIENCE, "Early days.")
    elif not any(found.topic in (Topic.EFFECT, Topic.BUNDLE, Topic.AMOUNT) for found in reading.findings):
        notice("No habit clearly moves your days so far. That is common: most real effects are small.")
    with st.container(gap="xsmall"):
        for number, found in enumerate(reading.findings):
            _finding(reading, found, f"finding-{number}")


def _finding(reading: Reading, found: Finding, key: str) -> None:
    value, when, text = (
        reading.undiscounted[found.habit],
        reading.timing(found.habit),
        sentences.finding(reading, found),
    )
    days = f"{counted(value.times_done, 'day')} with it, {value.times_skipped:,} without"
    if found.topic == Topic.EFFECT and when.pattern:
        if promise := timing.promise(reading.fit, when, session.today().toordinal()):
            text += f" Likely still to come: {sentences.due(promise)}."
        parts.card(key, found.habit, *sentences.label(when), text, f"{sentences.evidence(when)} · {days}")
    elif found.topic == Topic.BUNDLE and value.together:
        footnote = f"{sentences.EVIDENCE[abs(lean(value.together.verdict))]} · {days}"
        parts.card(key, found.habit, _LABELS[found.topic], tone(value.together.verdict), text, footnote)
    else:
        parts.card(key, found.habit, _LABELS[found.topic], "neutral", text, days)


def _unranked(reading: Reading) -> None:
    waiting = sorted((value for value in reading.in_use if value.reason), key=lambda value: -value.times_done)
    if not waiting:
        return
    section = st.expander(f"Unmeasurable so far ({len(waiting)})", key="unmeasurable", on_change="rerun")
    if section.open:
        with section:
            rows = [(value.habit, f"{value.times_done:,}", sentences.unmeasurable(value)) for value in waiting]
            table("Habits that cannot be measured yet", ("Habit", "Days", "Why"), rows)


def _left_out(reading: Reading) -> None:
    in_use = [habit for habit in reading.habits.values() if not habit.archived]
    if marked := tuple(habit.name for habit in in_use if habit.kind == "outcome"):
        say(f"Left out as feelings (outcomes): {sentences.names(marked)}.", quiet=True)


def _offer_to_mark_feelings(reading: Reading) -> None:
    likely = values.likely_feelings(reading.habits.values())
    if not likely:
        return
    with st.expander(f"Feelings among your habits? ({len(likely)})"), st.form("feelings", border=False):
        say("A feeling describes the day, so it takes credit from what you did. Marking it leaves it out of the sums.")
        st.multiselect("These look like feelings", likely, default=likely, key="feelings-chosen")
        st.form_submit_button("Mark as feelings", on_click=_mark_feelings)


def _mark_feelings() -> None:
    for name in st.session_state["feelings-chosen"]:
        attempt(habits.change, name, kind="outcome")

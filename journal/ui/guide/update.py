"""One real TD update, step by step."""

import datetime as dt
from html import escape

import streamlit as st

from journal.learning.latest import Update
from journal.model.journal import Journal
from journal.model.wording import day_name
from journal.services.cache import remembered
from journal.services.learning import learn
from journal.ui.parts import heading, say
from journal.ui.patterns import frame
from journal.ui.tables import table
from journal.ui.words import signed

_MOST_HABITS = 6


def show(journal: Journal) -> None:
    heading("Learning from one day", "a temporal-difference update")
    learned = learn(journal)
    discount = learned.settings.discount
    update = remembered(journal, "update", (learned.fit, discount), lambda: learned.fit.latest_update(discount))
    if update is None:
        frame.needs_a_habit()
        return
    say(
        "The learner never waits to see how everything turns out. Each day it checks its last guess against a slightly"
        f" better one. This is what it did with {day_name(dt.date.fromordinal(update.day))}, the latest rated day."
    )
    items = "".join(
        f'<li><strong>{escape(name)}</strong><span class="figure">{signed(figure, 2)}</span>'
        f'<span class="quiet">{escape(why)}</span></li>'
        for name, figure, why in steps(update, discount)
    )
    st.html(f'<ol class="steps">{items}</ol>')
    done = dict(zip(learned.diary.habits, learned.diary.done[update.day - learned.diary.days[0]], strict=True))
    moved = sorted(update.changes.items(), key=lambda item: -abs(item[1][1] - item[1][0]))[:_MOST_HABITS]
    table(
        "Then each value takes its share of the surprise",
        ["Habit", "That day", "Before", "After"],
        [[name, "done" if done[name] else "not done", signed(old, 3), signed(new, 3)] for name, (old, new) in moved],
    )
    say(
        "These moved most. A value in doubt moves further than one that is well known, and a habit can move without"
        " being done that day: it may have been done lately, or missed. In symbols, δ = r + γ·Q′ − Q, then"
        " w ← w + gain × δ. The values on the Habits page also reweigh how likely each habit is to matter at all.",
        quiet=True,
    )


def steps(update: Update, discount: float) -> list[tuple[str, float, str]]:
    """Each step's name, its figure and how that comes about."""
    # Rounding first makes the figures add up as they are shown.
    guess, reward, baseline = (round(part, 2) for part in (update.value_before, update.reward, update.baseline))
    got, later = reward - baseline, round(discount * update.value_after, 2)
    error = got + later - guess
    way = "better than" if error >= 0.005 else "worse than" if error <= -0.005 else "just as"
    return [
        (
            "The guess (Q)",
            guess,
            "What that day's habits and earlier ones were expected to bring from then on, beyond the usual.",
        ),
        (
            "What came (r)",
            got,
            f"The day's reward was {signed(reward, 2)}. Weekday and mood alone accounted for"
            f" {signed(baseline, 2)}, which is taken off.",
        ),
        (
            "What was still to come (γ·Q′)",
            later,
            f"Next morning, {signed(update.value_after, 2)} was still on its way. That is a day away, so it counts"
            f" {discount:g} times as much.",
        ),
        ("The better guess", got + later, "Steps 2 and 3 together. Part of it is now fact."),
        ("The surprise (δ)", error, f"Step 4 less step 1: the TD error. The day went {way} expected."),
    ]

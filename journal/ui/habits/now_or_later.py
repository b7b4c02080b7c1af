"""The tab that sets what habits give now against what they give later."""

import streamlit as st

from journal.learning.reading import timing
from journal.learning.reading.timing import Pattern, Timing
from journal.services.values import Reading
from journal.ui import band_charts, session
from journal.ui.charts import show as show_chart
from journal.ui.habits import parts, quadrants, questionnaire, sentences
from journal.ui.parts import heading, notice, say
from journal.ui.tables import table
from journal.ui.verdicts import points

_GROUPS = {
    Pattern.INVESTMENT: "Investment",
    Pattern.TEMPTATION: "Temptation",
    Pattern.GOOD: "Plain good",
    Pattern.BAD: "Plain bad",
}
_MOST_NAMED = 6
_MOST_PROMISES = 2


def show(reading: Reading) -> None:
    timings = [reading.timing(value.habit) for value in reading.in_use if not value.reason]
    placed = sorted(
        (one for one in timings if one.pattern),
        key=lambda one: (one.strength, one.two_sided, abs(one.now.value) + abs(one.later.value)),
        reverse=True,
    )
    heading("Now against later", "immediate and delayed reward")
    if placed:
        _map(reading, timings, placed)
        _keeping_faith(reading, placed)
        if two_sided := [one for one in placed if one.two_sided]:
            _flips(reading, two_sided[: band_charts.MOST_LINES])
    else:
        notice(
            "Some habits cost now and pay later, and some do the opposite. They will appear here when your journal "
            "shows it. Next-day effects take a few months to see, and slower ones about a year.",
            "Nothing to place yet.",
        )
    questionnaire.show(reading.settings.discount)


def _map(reading: Reading, timings: list[Timing], placed: list[Timing]) -> None:
    description = "Each habit's effect on the day against its effect later. The same figures follow as a table."
    show_chart(quadrants.chart(timings, placed[:_MOST_NAMED]), description)
    say("Right is better on the day, and up is better afterwards. Grey dots are still unclear.", quiet=True)
    if not any(one.two_sided for one in placed):
        say("So far your journal shows no habit that costs now and pays later, or the other way round.")
    with st.container(gap="xsmall"):
        for number, one in enumerate([one for one in placed if one.two_sided][:_MOST_NAMED]):
            text, evidence = sentences.effect(reading, one.habit), sentences.evidence(one)
            parts.card(f"sided-{number}", one.habit, *sentences.label(one), text, evidence)
    with st.expander("Now and later as a table"):
        rows = [
            (one.habit, points(one.now.value), points(one.later.value), _group(one), sentences.evidence(one))
            for one in sorted(placed, key=_group)
        ]
        table("Habits with a pattern", ("Habit", "On the day", "Later", "Pattern", "How sure"), rows)


def _group(one: Timing) -> str:
    if one.pattern is None or one.half_known:
        return sentences.label(one)[0]
    return _GROUPS[one.pattern] + sentences.unsure(one)


def _keeping_faith(reading: Reading, placed: list[Timing]) -> None:
    today = session.today().toordinal()
    promises = [found for one in placed if (found := timing.promise(reading.fit, one, today))]
    if not promises:
        return
    heading("Still on its way", "the case for keeping faith")
    for number, found in enumerate(sorted(promises, key=lambda found: -found.total.value)):
        notice(sentences.promise(found), f"{found.habit}.")
        if number < _MOST_PROMISES:
            show_chart(
                band_charts.by_day(found.by_day, "Days from today", "Tomorrow"), "The payoff due on each coming day."
            )


def _flips(reading: Reading, shown: list[Timing]) -> None:
    fit, discount = reading.fit, reading.settings.discount
    bands = {one.habit: timing.across_discounts(fit, one.habit, discount) for one in shown}
    turns = {one.habit: turn for one in shown if (turn := timing.flip(fit, one)) is not None}
    heading("Where a value flips", "discount factor")
    show_chart(
        band_charts.several_by_discount(bands, discount, list(turns.values())),
        "Values at each discount factor, as in the table.",
    )
    rows = [
        (
            name,
            points(band.value[0]),
            points(reading.undiscounted[name].value),
            f"{turns[name]:.2f}"
            if name in turns
            else "unclear"
            if band.value.min() < 0 < band.value.max()
            else "no flip",
        )
        for name, band in bands.items()
    ]
    table("Value by how far ahead you care", ("Habit", "At 0", "At 1", "Flips at"), rows)
    say("At 0 only today counts, and at 1 later counts as much as now.", quiet=True)

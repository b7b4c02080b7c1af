"""One habit's charts: over the following days, by amount, as it was learned, and by discount."""

import datetime as dt
from collections.abc import Callable

import streamlit as st

from journal.learning.mixture import Band
from journal.learning.reading import timing
from journal.learning.reading.amounts import extremes
from journal.learning.reading.grades import lean
from journal.model.habit import Habit
from journal.model.wording import short_day
from journal.services.values import Reading
from journal.ui import band_charts
from journal.ui.charts import show as show_chart
from journal.ui.habits import sentences
from journal.ui.parts import heading, say
from journal.ui.tables import table
from journal.ui.verdicts import points

_WHOLE_TABLE, _TABLE_STEPS = 60, 10


def show(reading: Reading, habit: Habit) -> None:
    """Each chart that the habit has evidence for, then the same figures as tables."""
    fit, name, discount = reading.fit, habit.name, reading.settings.discount
    tables: list[tuple[str, str, Band, Callable[[float], str]]] = []
    history = fit.history(name, discount)
    if history is not None:
        tables.append(("Effect by day", "Days later", _following_days(reading, name), "{:g}".format))
    if (doses := fit.dose_response(name, discount)) is not None:
        _amounts(doses, habit, every_day=history is None)
        tables.append(("Value by amount", "Amount", doses, sentences.amount))
    if history is None and not tables:
        return
    if history is not None:
        _learning(history)
        tables.append(("Value as it was learned", "Date", history, _date))
        tables.append(("Value by how far ahead you care", "Setting", _discounts(reading, name), "{:.2f}".format))
    section = st.expander("These charts as tables", key="habit-tables", on_change="rerun")
    if section.open:
        with section:
            for caption, along, band, label in tables:
                _band_table(caption, along, band, label)


def _band_table(caption: str, along: str, band: Band, label: Callable[[float], str]) -> None:
    """A curve as a table: all of a short one, and evenly spaced points of a long one."""
    count = len(band.at)
    picked = (
        range(count)
        if count <= _WHOLE_TABLE
        else [round(i * (count - 1) / _TABLE_STEPS) for i in range(_TABLE_STEPS + 1)]
    )
    rows = [
        (label(band.at[i]), points(band.value[i]), f"{points(band.low[i])} to {points(band.high[i])}") for i in picked
    ]
    table(caption, (along, "Points", "Likely range"), rows)


def _following_days(reading: Reading, name: str) -> Band:
    slow = lean(reading.timing(name).later.verdict)
    curve = timing.first_days(reading.fit.effect_curve(name), timing.delay(reading.fit, name) if slow else 0)
    heading("Over the following days", "credit assignment", level=3)
    show_chart(
        band_charts.by_day(curve, "Days later", "Same day"), "Its effect on the day itself and on each day after."
    )
    figures = f"{points(curve.value[0])} on the day, {points(curve.value[1])} the next"
    say(f"Doing it once: {figures}, {points(curve.value[7])} a week on. Thin lines show the likely range.", quiet=True)
    return curve


def _amounts(doses: Band, habit: Habit, *, every_day: bool) -> None:
    heading("How much", "dose response", level=3)
    show_chart(band_charts.by_amount(doses, habit.unit), "Its value by the amount in a day.")
    least, most = (f"{points(doses.value[end])} at {sentences.amount(doses.at[end])}" for end in (0, -1))
    verdict = sentences.amounts(extremes(doses), habit.unit)
    say(f"{'Against your usual amount' if every_day else 'Its value'}: {least}, {most}. {verdict}", quiet=True)


def _learning(history: Band) -> None:
    heading("How its value was learned", "learning curve", level=3)
    show_chart(band_charts.over_time(history), "Its value over time, as the evidence came in.")
    middle, end = (f"{points(history.value[i])} by {_date(history.at[i])}" for i in (len(history.at) // 2, -1))
    say(f"The estimate stood at {middle} and {end}. The band is its likely range.", quiet=True)


def _discounts(reading: Reading, name: str) -> Band:
    discount, turn = reading.settings.discount, timing.flip(reading.fit, reading.timing(name))
    band = timing.across_discounts(reading.fit, name, discount)
    heading("If you cared more, or less, about later", "discount factor", level=3)
    show_chart(
        band_charts.by_discount(band, discount, [] if turn is None else [turn]), "Its value at each discount factor."
    )
    say(sentences.flip(reading, name), quiet=True)
    return band


def _date(ordinal: float) -> str:
    return short_day(dt.date.fromordinal(int(ordinal)))

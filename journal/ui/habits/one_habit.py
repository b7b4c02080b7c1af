"""The tab for one habit: its verdict, the plain facts, and its curves."""

import datetime as dt
from collections.abc import Callable
from html import escape

import streamlit as st

from journal.learning.mixture import Band
from journal.learning.reading import timing
from journal.learning.reading.amounts import extremes
from journal.learning.reading.grades import clarity, is_open, lean
from journal.learning.values import HabitValue
from journal.model.habit import Habit
from journal.services import habits
from journal.services.values import Reading
from journal.ui import band_charts, session
from journal.ui.charts import show as show_chart
from journal.ui.explore.experiments import find_out_button
from journal.ui.habits import controls, parts, sentences
from journal.ui.kinds import KIND_HINTS, KIND_QUESTION, KINDS
from journal.ui.parts import attempt, heading, notice, say
from journal.ui.tables import table
from journal.ui.verdicts import MEANINGS, badge, interval, points, verdict_name
from journal.ui.words import counted

_WHOLE_TABLE, _TABLE_STEPS = 60, 10


def pick(reading: Reading, names: list[str]) -> str:
    """Choose among some habits. The clearest come first, and the archived last."""

    def place(name: str) -> tuple[bool, bool, tuple[int, float], int]:
        value = reading.undiscounted.get(name)
        in_use = not reading.habits[name].archived
        return (in_use, not value.reason, clarity(value), value.times_done) if value else (in_use, False, (0, 0), -1)

    ordered = sorted(names, key=place, reverse=True)
    if st.session_state.get(parts.HABIT) not in ordered:
        st.session_state[parts.HABIT] = ordered[0]
    return st.selectbox(
        "Habit",
        ordered,
        format_func=lambda name: f"{name} (archived)" if reading.habits[name].archived else name,
        key=parts.HABIT,
        persist_state="session",
    )


def show(reading: Reading) -> None:
    if not reading.habits:
        notice("Tick or type a habit when you log an episode, and it will have a page here.", "No habits yet.")
        return
    habit = reading.habits[pick(reading, list(reading.habits))]
    if habit.name in reading.undiscounted:
        value = reading.value(habit.name)
        _verdict(reading, value)
        _plain_facts(reading, value)
        _curves(reading, habit)
    else:
        notice("It describes how a day went, so it gets no value and takes no credit from your habits.", "A feeling.")
    _kind(habit)
    parts.back_to_top()


def _verdict(reading: Reading, value: HabitValue) -> None:
    name, when = value.habit, reading.timing(value.habit)
    st.html(f'<div class="habit-title"><h2 class="heading" dir="auto">{escape(name)}</h2>{badge(value.verdict)}</div>')
    say(sentences.effect(reading, name))
    if not value.reason and not value.together:
        parts.tiles(
            *(
                (label, points(part.value), f"{verdict_name(part.verdict)}\n{interval(part)}")
                for label, part in (("On the day", when.now), ("Later, in all", when.later), ("Value to you", value))
            )
        )
        weighing = "Under each is its likely range. Value adds the two, by how far ahead you care."
        say(f"{weighing} {MEANINGS[value.verdict] if lean(value.verdict) else ''}".strip(), quiet=True)
    if promise := timing.promise(reading.fit, when, session.today().toordinal()):
        notice(sentences.promise(promise), "Still on its way.")
    if is_open(value.verdict):
        notice(sentences.wait(reading, name), "What would settle it?")
        find_out_button(name)


def _plain_facts(reading: Reading, value: HabitValue) -> None:
    facts = reading.facts[value.habit]
    if not facts.comparable:
        return
    heading("The plain facts", "with and without", level=3)
    ours = "" if value.reason or value.together else f"we estimate {points(value.same_day.value)}"
    parts.tiles(
        ("Average with", points(facts.mean_with), counted(facts.days_with, "day")),
        ("Average without", points(facts.mean_without), counted(facts.days_without, "day")),
        ("Plain gap", points(facts.gap), ours),
    )
    if reasons := sentences.difference(facts, reading.undiscounted[value.habit]):
        say(" ".join(reasons))


def _curves(reading: Reading, habit: Habit) -> None:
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
    day = dt.date.fromordinal(int(ordinal))
    return f"{day.day} {day:%b %Y}"


def _change_kind(name: str, key: str) -> None:
    attempt(habits.change, name, kind=st.session_state[key])


def _kind(habit: Habit) -> None:
    key = f"kind-of-{habit.name}"
    controls.follow(key, habit.kind)
    st.segmented_control(
        KIND_QUESTION,
        list(KINDS),
        format_func=KINDS.__getitem__,
        required=True,
        width="stretch",
        key=key,
        on_change=_change_kind,
        args=(habit.name, key),
    )
    say(KIND_HINTS[habit.kind], quiet=True)

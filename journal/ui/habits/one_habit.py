"""The tab for one habit: its verdict, the plain facts, and its curves."""

from html import escape

import streamlit as st

from journal.learning.reading import timing
from journal.learning.reading.grades import clarity, is_open, lean
from journal.learning.values import HabitValue
from journal.model.habit import Habit
from journal.services import habits
from journal.services.values import Reading
from journal.ui import session
from journal.ui.explore.experiments import find_out_button
from journal.ui.habits import curves, parts, plain_facts, sentences
from journal.ui.kinds import KIND_HINTS, KIND_QUESTION, KINDS
from journal.ui.parts import attempt, follow, notice, say
from journal.ui.verdicts import MEANINGS, badge, interval, points, verdict_name


def pick(reading: Reading, names: list[str]) -> str:
    """Choose among some habits. The clearest come first, and the archived last."""

    def place(name: str) -> tuple[bool, bool, tuple[int, float], int]:
        value = reading.undiscounted.get(name)
        in_use = not reading.habits[name].archived
        return (in_use, not value.reason, clarity(value), value.times_done) if value else (in_use, False, (0, 0), -1)

    ordered = sorted(names, key=place, reverse=True)
    chosen = st.session_state.get(parts.HABIT)
    labels = {name: name + " (archived)" * reading.habits[name].archived for name in names}
    return st.selectbox(
        "Habit",
        ordered,
        ordered.index(follow(parts.HABIT, chosen if chosen in ordered else ordered[0])),
        format_func=labels.__getitem__,  # the session keeps this, so it must not hold on to the fit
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
        plain_facts.show(reading, value)
        curves.show(reading, habit)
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


def _change_kind(name: str, key: str) -> None:
    attempt(habits.change, name, kind=st.session_state[key])


def _kind(habit: Habit) -> None:
    key = f"kind-of-{habit.name}"
    st.segmented_control(
        KIND_QUESTION,
        list(KINDS),
        default=follow(key, habit.kind),
        format_func=KINDS.__getitem__,
        required=True,
        width="stretch",
        key=key,
        on_change=_change_kind,
        args=(habit.name, key),
    )
    say(KIND_HINTS[habit.kind], quiet=True)

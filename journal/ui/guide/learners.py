"""Bias against variance: three textbook learners on one journal, beside ours."""

import streamlit as st

from journal.learning.mixture import Band
from journal.learning.patterns.comparison import settling
from journal.model.journal import Journal
from journal.model.wording import listed
from journal.services.learning import learn
from journal.services.patterns import guide
from journal.ui import charts
from journal.ui.band_charts import several_over_time
from journal.ui.parts import heading, notice, say
from journal.ui.patterns import frame
from journal.ui.tables import table
from journal.ui.verdicts import interval, points

_TEXTBOOK = ("Q-learning", "TD(λ)", "Monte Carlo")


def show(journal: Journal) -> None:
    heading("Steady or right?", "bias and variance")
    say(
        "One-step Q-learning looks a day ahead and trusts its own guess for the rest. It is steady, but can be steadily"
        " wrong: that is bias. Monte Carlo waits and adds up all that really followed, luck included, so it lurches"
        " about: that is variance. TD(λ) is a dial between the two."
    )
    _compare(journal)
    say(
        "Wobble is variance. Nobody knows the true value in a real journal, so a gap from our learner only hints at"
        " bias. Ours keeps a trace for each delay, and sets weekday and mood aside, to escape the trade. Q-learning"
        " also assumes that you will do your best tomorrow, so it is not quite the same as TD(0).",
        quiet=True,
    )


@st.fragment
def _compare(journal: Journal) -> None:
    learned = learn(journal)
    discount = learned.settings.discount
    values = {value.habit: value for value in learned.fit.values(discount) if value.reason is None}
    if not values:
        frame.needs_a_habit()
        return
    habit = st.selectbox("Habit", sorted(values, key=lambda name: -abs(values[name].later.value)))
    decay = st.slider("λ: from trusting its guess (0) to waiting to see (1)", 0.0, 1.0, 0.5, 0.05)
    runs = dict(zip(_TEXTBOOK, guide.textbook_runs(journal, decay), strict=True))
    column, ours = learned.diary.habits.index(habit), learned.fit.history(habit, discount)
    curves = {"Our learner": ours} if ours else {}
    curves |= {name: Band(run.days, *[run.values[:, column]] * 3) for name, run in runs.items() if run}
    charts.show(several_over_time(curves), "The habit's value over time, according to each learner")
    if lost := [name for name, run in runs.items() if run is None]:
        notice(f"{listed(lost)} ran away to absurd values here and cannot be drawn. Textbook learners sometimes do.")
    settled = {name: settling(curve.value) for name, curve in curves.items()}
    table(
        "Over the second half of the journal",
        ["Learner", "Average value", "Wobble"],
        [[name, points(mean), f"±{wobble:.3f}"] for name, (mean, wobble) in settled.items()],
    )
    say(f"Our learner now puts {habit} at {points(values[habit].value)} (likely {interval(values[habit])}).")

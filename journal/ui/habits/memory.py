"""The tab for how long your memory is: the learning rate, and what it does to your own journal."""

import altair as alt
import numpy as np
import pandas as pd
import streamlit as st

from journal.learning.memory import CANDIDATE_RATES
from journal.model.wording import counted
from journal.services.values import Reading
from journal.ui import band_charts
from journal.ui.charts import ACCENT
from journal.ui.charts import show as show_chart
from journal.ui.habits import controls, one_habit, sentences
from journal.ui.parts import follow, heading, notice, say
from journal.ui.tables import table
from journal.ui.verdicts import points

_MIDDLING, _SHORT = 0.01, 0.1  # the rates shown beside never forgetting
_FEWEST_DAYS = 28  # rated ones, before memories can be told apart


def length(rate: float) -> str:
    """A learning rate as a length of memory."""
    return sentences.span(1 / rate) if rate > 1e-5 else "For ever"


def show(reading: Reading) -> None:
    heading("How long your memory is", "learning rate")
    say("Too long, and your values never notice that you have changed. Too short, and every day rewrites them.")
    _control(reading)
    measured = [name for name, value in reading.undiscounted.items() if not value.reason]
    if not measured or reading.fit.diary.rated.sum() < _FEWEST_DAYS:
        notice(f"Memories can be compared after {_FEWEST_DAYS} rated days with some habits.", "Not yet.")
        return
    _both_extremes(reading, measured)
    _predictions(reading)


def _control(reading: Reading) -> None:
    rate, automatic = reading.fit.learning_rate, reading.settings.learning_rate is None
    st.toggle(
        "Choose for me",
        follow("memory-automatic", automatic),
        key="memory-automatic",
        on_change=lambda: controls.save(learning_rate=None if st.session_state["memory-automatic"] else rate),
    )
    st.select_slider(
        "Memory *(learning rate)*",
        sorted({*CANDIDATE_RATES, rate}, reverse=True),
        follow("learning-rate", rate),
        format_func=lambda option: f"{length(option)} ({option:g})",
        key="learning-rate",
        on_change=lambda: controls.save(learning_rate=st.session_state["learning-rate"]),
    )
    fading = (
        f"A day counts half as much after {sentences.span(np.log(0.5) / np.log1p(-rate))}."
        if rate
        else "Every day counts the same, however old."
    )
    if automatic and reading.fit.diary.rated.sum() >= _FEWEST_DAYS:
        fading += " Chosen as the memory that would have predicted your journal best, leaning to a long one."
    say(fading, quiet=True)


def _both_extremes(reading: Reading, measured: list[str]) -> None:
    heading("One habit, three memories", level=3)
    habit, mine = one_habit.pick(reading, measured), reading.fit.learning_rate
    middle = mine if 0 < mine < _SHORT else _MIDDLING
    bands = {
        length(rate) + " (yours)" * (rate == mine): band
        for rate in (0.0, middle, max(mine, _SHORT))
        if (band := reading.fit.history(habit, reading.settings.discount, rate)) is not None
    }
    show_chart(
        band_charts.several_over_time(bands), "The habit's value over time with three memories, as in the table."
    )
    rows = []
    for name, band in bands.items():
        recent = band.value[len(band.at) // 2 :]
        turns = np.count_nonzero(np.diff(np.sign(recent)))
        swing = f"{points(recent.min())} to {points(recent.max())}"
        rows.append((name, points(band.value[-1]), swing, counted(int(turns), "time") if turns else "never"))
    table("Its value in the later half of your journal", ("Memory", "Now", "Range", "Changed sign"), rows)
    say(
        "The longest memory is steady, but slow to notice a change. The shortest never builds up evidence, so it "
        "wanders around zero and follows the last few days.",
        quiet=True,
    )


def _predictions(reading: Reading) -> None:
    heading("Which memory predicts you best?", "prediction error", level=3)
    scores = reading.fit.rate_scores[::-1]
    best = min(reversed(scores), key=lambda score: score.error)
    frame = pd.DataFrame({"memory": length(one.rate), "extra": one.error / best.error - 1} for one in scores)
    x = alt.X(
        "extra:Q", title="Extra error over the best", scale=alt.Scale(domain=[0, max(0.05, frame["extra"].max())])
    )
    base = alt.Chart(frame).encode(x.axis(format="%", tickCount=4), alt.Y("memory:N", sort=None, title=None))
    marks = [
        base.mark_bar(color=ACCENT, size=3, aria=False),
        base.mark_circle(color=ACCENT, size=90, opacity=1, aria=False),
    ]
    show_chart(
        alt.LayerChart(layer=marks, height=band_charts.HEIGHT + 50), "Prediction error by memory, as in the table."
    )
    winner = f"A memory of {length(best.rate)}" if best.rate else "Never forgetting"
    slight = best.rate != reading.fit.learning_rate and reading.settings.learning_rate is None
    say(
        f"Your journal was replayed with each memory, predicting days before seeing them. {winner} did best"
        + (", but not clearly enough to give up a longer one." if slight else "."),
        quiet=True,
    )
    with st.expander("The errors as a table"):
        rows = [(length(one.rate), f"{one.rate:g}", f"{one.error:.3f}") for one in scores]
        table("Prediction error by memory", ("Memory", "Learning rate", "Typical miss, in points"), rows)

"""Thorndike's questions: do I repeat what was rewarded, and how did each habit's learning curve go?"""

import altair as alt
import numpy as np
import pandas as pd
import streamlit as st

from journal.learning.patterns import policy
from journal.learning.patterns.evidence import FALSE_ALARM, Finding, Shortfall
from journal.model.arrays import Floats
from journal.services.learning import learn
from journal.services.patterns import situations
from journal.ui import charts, session, waiting
from journal.ui.band_charts import over_time
from journal.ui.parts import heading, notice, say
from journal.ui.patterns import frame
from journal.ui.verdicts import interval, points
from journal.ui.words import signed

_FEWEST_POINTS = 70  # before "at first" and "lately" are different weeks


def show() -> None:
    journal = session.journal()
    with waiting.learning():
        learned, effect = learn(journal), situations.law_of_effect(journal)
    heading("Do you repeat what was rewarded?", "law of effect", level=3)
    if isinstance(effect, Shortfall):
        frame.needs(effect, "days with habits and ratings that vary")
    else:
        notice(effect_sentence(effect))
    values = {v.habit: v for v in situations.values_of(learned, "choice") if v.reason is None}
    if not values:
        return
    heading("One habit over time", "learning curve", level=3)
    habit = st.selectbox("Habit", sorted(values, key=lambda name: -abs(values[name].value)))
    days, share = policy.practice(learned.diary, habit)
    value, known = values[habit], share[~np.isnan(share)]
    often = (
        f" You did it on {known[0]:.0%} of days at first, and {known[-1]:.0%} lately."
        if len(known) > _FEWEST_POINTS
        else ""
    )
    say(f"The value of {habit} has come to {points(value.value)} ({interval(value)}).{often}")
    if band := learned.fit.history(habit, learned.settings.discount):
        charts.show(over_time(band).properties(height=220), "The habit's value as evidence came in")
    if len(known) > 1:
        _practice_chart(days, share)
    say(
        "Learning is gradual: the band is the likely range (90%), and narrows as days add up. If you are learning too,"
        " how often you do a habit slowly follows its value.",
        quiet=True,
    )


def effect_sentence(effect: Finding) -> str:
    likely = f"{signed(100 * effect.low, 0)} to {signed(100 * effect.high, 0)} percentage points"
    if effect.p > FALSE_ALARM:
        return (
            "No clear sign of it. After a day that beats expectations, you are about as likely to do the same things"
            f" again as after one that falls short ({likely})."
        )
    answer, way = ("Yes", "more") if effect.value > 0 else ("The reverse, it seems", "less")
    return (
        f"{answer}. After a day that beats expectations, you are {way} likely to do the same things again than after"
        f" one that falls short ({likely})."
    )


def _practice_chart(days: Floats, share: Floats) -> None:
    time = alt.X("day:T", title=None, axis=charts.date_axis(np.ptp(days)))
    axis = alt.Axis(title="How often", format="%", values=[0, 0.5, 1])
    chart = (
        alt.Chart(pd.DataFrame({"day": charts.dates(days), "share": share}))
        .mark_line(color=charts.GOOD, strokeWidth=2.5, invalid="break-paths-show-domains")
        .encode(x=time, y=alt.Y("share:Q", axis=axis, scale=alt.Scale(domain=[0, 1])))
    )
    charts.show(chart.properties(height=150), "How often you did the habit, over the weeks before each date")

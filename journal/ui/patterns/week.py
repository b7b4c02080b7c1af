"""Planning a week, and seeing its forecast against the usual one."""

import datetime as dt

import altair as alt
import pandas as pd
import streamlit as st

from journal.learning.outlook import Forecast
from journal.learning.patterns.score import WEEK
from journal.model.episode import BEST, WORST
from journal.model.wording import counted
from journal.services.patterns import forecast
from journal.ui import charts, session, waiting
from journal.ui.band_charts import face_axis
from journal.ui.parts import heading, notice, say
from journal.ui.patterns import frame, scorecard
from journal.ui.verdicts import interval, points
from journal.ui.words import literal, signed

_LINES = ("Your plan", "Your usual")


def show() -> None:
    heading("Plan a week", "a model of your days")
    journal = session.journal()
    if short := forecast.shortfall(journal):
        frame.needs(short, "rated days")
        return
    if (idle := forecast.days_since_rating(journal, session.today())) > forecast.STALE_AFTER:
        notice(
            f"Your last rating was {counted(idle, 'day')} ago, so the learner has not seen your life lately.",
            "Out of date.",
        )
    _planner()
    scorecard.show()


@st.fragment
def _planner() -> None:
    journal = session.journal()
    with waiting.learning():
        usual = forecast.usual_week(journal)
    chosen = st.multiselect("Habits to plan", list(usual), placeholder="Three runs? No late screens?") if usual else []
    plan = {
        name: st.slider(
            f"{literal(name)}: days in the week (usually {usual[name]:.1f})",
            0,
            WEEK,
            round(usual[name]),
            key=f"plan-{name}",
        )
        for name in chosen
    }
    ahead = forecast.week_ahead(journal, plan, session.today())
    notice(_sentence(ahead, bool(plan)))
    _chart(ahead, bool(plan))
    say(
        "Nine days in ten should land inside the band. Planned days are spread evenly, and other habits go on at their"
        " usual rate over your whole journal. Whatever a plan pays after this week is not counted.",
        quiet=True,
    )


def _sentence(ahead: Forecast, planned: bool) -> str:
    low, value, high = (
        signed(min(max(part, WORST), BEST)) for part in (ahead.mean.low, ahead.mean.value, ahead.mean.high)
    )
    level = f"the next seven days should average about {value} (likely {low} to {high})."
    if not planned:
        return f"If you carry on as usual, {level}"
    gain = ahead.gain
    doubt = "" if gain.low > 0 or gain.high < 0 else ", which could as well be no change"
    return f"With this plan, {level} That is {points(gain.value)} a day on your usual ({interval(gain)}){doubt}."


def _chart(ahead: Forecast, planned: bool) -> None:
    band = ahead.by_day
    table = pd.DataFrame({"low": band.low, "high": band.high, _LINES[0]: band.value, _LINES[1]: ahead.usual})
    table = table.clip(WORST, BEST).assign(day=[f"{dt.date.fromordinal(int(day)):%a}" for day in band.at])
    lines = table.melt("day", list(_LINES if planned else _LINES[1:]), "line", "reward")
    x = alt.X(
        "day:O",
        sort=list(table["day"]),
        axis=alt.Axis(title=None, labelAngle=0),
        scale=alt.Scale(type="point", padding=0.1),
    )
    legend = alt.Legend(title=None, orient="top", symbolType="stroke") if planned else None
    area = (
        alt.Chart(table)
        .mark_area(color=charts.GOOD, opacity=0.18)
        .encode(x=x, y=alt.Y("low:Q", axis=face_axis(), scale=alt.Scale(domain=[WORST, BEST])), y2="high:Q")
    )
    curves = (
        alt.Chart(lines)
        .mark_line(strokeWidth=2.5)
        .encode(
            x=x,
            y="reward:Q",
            color=alt.Color(
                "line:N", scale=alt.Scale(domain=_LINES, range=[charts.GOOD, charts.NEUTRAL]), legend=legend
            ),
            strokeDash=alt.StrokeDash("line:N", scale=alt.Scale(domain=_LINES, range=[[1, 0], [5, 4]]), legend=legend),
        )
    )
    chart = (area + curves).properties(height=270)
    charts.show(chart, "The forecast reward for each of the next seven days, with its band")

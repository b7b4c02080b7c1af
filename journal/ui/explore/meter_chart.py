"""The chart of the meter and its target over time."""

import altair as alt
import numpy as np
import pandas as pd

from journal.services.explore.meter import Exploring
from journal.ui import charts

_MOST_POINTS = 250


def show_history(exploring: Exploring) -> None:
    read = np.flatnonzero(~np.isnan(exploring.readings))
    rows = np.unique(np.linspace(read[0], read[-1], _MOST_POINTS).round().astype(int))
    days = charts.dates(exploring.days[rows])
    frame = pd.DataFrame({"day": days, "Explored": exploring.readings[rows], "Target": exploring.targets[rows]})
    lines = ["Explored", "Target"]
    chart = (
        alt.Chart(frame.melt("day", var_name="line", value_name="share"), height=220)
        .mark_line(strokeWidth=2, aria=False)
        .encode(
            x=alt.X("day:T", title=None, axis=charts.date_axis(read[-1] - read[0])),
            y=alt.Y("share:Q", title="Share of days", axis=alt.Axis(format="%", tickCount=4)),
            color=alt.Color("line:N", title=None, scale=alt.Scale(domain=lines, range=[charts.GOOD, charts.NEUTRAL])),
            strokeDash=alt.StrokeDash("line:N", title=None, scale=alt.Scale(domain=lines, range=[[1, 0], [5, 3]])),
            tooltip=["day:T", "line:N", alt.Tooltip("share:Q", format=".0%")],
        )
        .configure_legend(orient="top")
    )
    charts.show(chart, "The share of days on which you explored, over time, beside your target.")

"""Reward over time."""

import datetime as dt

import altair as alt
import pandas as pd

from journal.model.episode import BEST, WORST
from journal.services import episodes
from journal.ui import charts, session
from journal.ui.band_charts import face_axis
from journal.ui.parts import notice, say
from journal.ui.words import REWARDS, level, signed

DAILY_DOTS_UP_TO = 400  # days; longer spans get a dot for each week or month


def show_trend(first: dt.date, last: dt.date) -> None:
    rewards = episodes.daily_rewards(session.journal(), first, last)
    rated = pd.Series(list(rewards.values()), pd.DatetimeIndex(list(rewards)), float).dropna()
    if len(rated) < 2:
        notice("Once two days are rated, this shows how they went over time.", "Not yet.")
        return
    span = (rated.index[-1] - rated.index[0]).days
    rule, unit = ("D", "day") if span <= DAILY_DOTS_UP_TO else ("7D", "week") if span <= 4000 else ("MS", "month")
    dots = rated.resample(rule).mean()
    window = min(max(len(dots) // 15, 3), 25)
    # The line breaks where nothing was logged nearby, since those days are unknown.
    smooth = dots.rolling(window, center=True, min_periods=1).mean()
    table = pd.DataFrame({"day": dots.index, "reward": dots.round(2), "smooth": smooth.round(2)}).reset_index(drop=True)
    scale = alt.Scale(domain=[WORST, BEST])
    days = alt.Axis(format="%-d %b" if unit == "day" else "%b %Y", tickCount=min(span, 5), labelOverlap=True)
    base = alt.Chart(table, height=260).encode(x=alt.X("day:T", title=None, axis=days))
    points = base.mark_circle(color=charts.NEUTRAL, opacity=0.55, size=26).encode(
        y=alt.Y("reward:Q", axis=face_axis(), scale=scale),
        tooltip=[alt.Tooltip("day:T", title=unit.title()), alt.Tooltip("reward:Q", title="Reward")],
    )
    line = base.mark_line(color=charts.GOOD, strokeWidth=2.5).encode(y="smooth:Q")
    summary = (
        f"Your {len(rated):,} rated days average {signed(rated.mean())}, nearest to “{REWARDS[level(rated.mean())]}”."
    )
    say(f"{summary} Each dot is a {unit}, and the line is their running average.", quiet=True)
    charts.show(points + line, f"Reward over time. {summary}")

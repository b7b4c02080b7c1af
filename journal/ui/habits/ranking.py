"""Habits ranked by value, beside the control for how far ahead you care."""

from functools import cache
from typing import Any

import altair as alt
import pandas as pd
import streamlit as st

from journal.learning.reading.grades import FIRM, clarity, lean
from journal.learning.values import HabitValue
from journal.model.wording import counted
from journal.services import values
from journal.services.values import Reading
from journal.ui import session
from journal.ui.band_charts import INK, TONES
from journal.ui.charts import NEUTRAL
from journal.ui.habits import controls, parts
from journal.ui.parts import say
from journal.ui.tables import paged, table
from journal.ui.verdicts import MEANINGS, interval, points, tone, verdict_name

_FEW, _PAGE = 10, 20
_ROW = 48  # pixels: a row is a target for a finger
_AXIS = 76


@st.fragment
def show() -> None:
    """Moving the slider redraws this and nothing else."""
    reading = values.read(session.journal())
    controls.discount_slider(reading.settings.discount)
    shown = _choose(reading)
    if not shown:
        return
    st.vega_lite_chart(
        _frame(shown),
        _spec(),
        width="stretch",
        height=_ROW * len(shown) + _AXIS,
        key="ranking",
        on_select=_open_tapped,
        alt=f"{counted(len(shown), 'habit')} ranked by value, with likely ranges. The same figures follow as a table.",
    )
    say("The dot is our best guess and the bar is its likely range (90%). Tap a habit to look closer.", quiet=True)
    details = st.expander("The ranking as a table", key="ranking-table", on_change="rerun")
    if details.open:
        with details:
            _tables(reading, shown)


def _tables(reading: Reading, shown: list[HabitValue]) -> None:
    rows = [(one.habit, points(one.value), interval(one), verdict_name(one.verdict)) for one in shown]
    table("Habits by value", ("Habit", "Value", "Likely range", "Verdict"), rows)
    plain = [
        (
            one.habit,
            f"{points(facts.mean_with)} ({facts.days_with:,})",
            f"{points(facts.mean_without)} ({facts.days_without:,})",
        )
        for one in shown
        if (facts := reading.facts[one.habit]).comparable
    ]
    table("The plain facts: average reward (days)", ("Habit", "With", "Without"), plain)
    meanings = [(verdict_name(verdict), meaning) for verdict, meaning in MEANINGS.items()]
    table("What the verdicts mean", ("Verdict", "Meaning"), meanings)


def _choose(reading: Reading) -> list[HabitValue]:
    """The rows to draw, best first. A long list opens on its clearest, which are the same at any discount."""
    measured = [name for name, value in reading.undiscounted.items() if not value.reason]
    in_use = [name for name in measured if not reading.habits[name].archived]
    archived = [name for name in measured if reading.habits[name].archived]
    views = {}
    if len(in_use) > _FEW + 2:
        views["Clearest"] = sorted(in_use, key=lambda name: clarity(reading.undiscounted[name]))[-_FEW:]
    views = {name: rows for name, rows in (views | {"All": in_use, "Archived": archived}).items() if rows}
    view = next(iter(views), None)
    if len(views) > 1:
        view = st.segmented_control(
            "Habits to rank",
            list(views),
            default=view,
            required=True,
            width="stretch",
            format_func=lambda name: f"{name} {len(views[name])}",
            key="ranking-view",
            label_visibility="collapsed",
            persist_state="session",
        )
    rows = views.get(view or "", [])
    return reading.ranked(rows, paged(len(rows), _PAGE, "ranking-page"))


def _open_tapped() -> None:
    if tapped := st.session_state["ranking"].selection["tapped"]:
        parts.open_habit(tapped[0]["habit"])
        st.rerun()


def _frame(shown: list[HabitValue]) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "rank": rank,
            "habit": one.habit,
            "value": one.value,
            "low": one.low,
            "high": one.high,
            "tone": tone(one.verdict),
            "firm": abs(lean(one.verdict)) == FIRM,
            "verdict": f"{verdict_name(one.verdict)}  {points(one.value)}",
            "summary": f"{one.habit}: {points(one.value)}, likely {interval(one)}. {verdict_name(one.verdict)}.",
        }
        for rank, one in enumerate(shown)
    )


@cache
def _spec() -> dict[str, Any]:
    """The chart without its data. Building it takes longer than all else that a new discount needs, so it is kept.

    Each name has a line to itself above its bar, which leaves a phone's whole width to both.
    """
    row = alt.Chart().encode(y=alt.Y("rank:O", axis=None))
    colour = alt.Color("tone:N", scale=TONES, legend=None)
    axis = alt.Axis(format="+~f", tickCount=5, labelExpr="datum.value == 0 ? '0' : datum.label", grid=False)
    x = alt.X("low:Q", title="Points for each day you do it", axis=axis)
    words: dict[str, Any] = {"dy": -10, "color": INK, "aria": False}
    layers = (
        row.mark_rule(yOffset=8, color=NEUTRAL, opacity=0.25, aria=False),
        row.mark_rule(yOffset=8, strokeWidth=8, strokeCap="round", aria=False).encode(
            x=x,
            x2="high:Q",
            color=colour,
            opacity=alt.when("datum.firm").then(alt.value(0.6)).otherwise(alt.value(0.35)),
        ),
        row.mark_tick(yOffset=8, size=14, thickness=1.5, color=INK, opacity=0.55, aria=False).encode(x=alt.datum(0)),
        row.mark_circle(yOffset=8, size=130, opacity=1, aria=False).encode(x="value:Q", color=colour),
        row.mark_text(align="left", fontSize=15, fontWeight=600, limit=alt.expr("width - 135"), **words).encode(
            x=alt.value(0), text="habit:N"
        ),
        row.mark_text(align="right", fontSize=13, **words).encode(x=alt.value("width"), text="verdict:N"),
        row.mark_rect(opacity=0.001, cursor="pointer")
        .encode(description="summary:N", tooltip="summary:N")
        .add_params(alt.selection_point("tapped", fields=["habit"], toggle=False)),
    )
    spec = alt.layer(*layers, data=alt.NamedData("rows")).to_dict()
    return {key: part for key, part in spec.items() if key not in ("data", "config")}

"""Charts made of rows. Each row has its name above it, so that long names fit a phone."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import altair as alt
import pandas as pd
import streamlit as st

from journal.learning.mixture import Estimate
from journal.ui import charts
from journal.ui.band_charts import INK
from journal.ui.verdicts import interval, points

Item = TypeVar("Item")

_LABEL, _LANE, _GAP = 20, 15, 14  # pixels of height
_AXIS, _LEGEND = 55, 40
_NOTE_WIDTH = 125
_SHARE_WIDTH = 0.3  # of the chart, for the bars beside estimates
_COLOURS = [charts.GOOD, charts.ACCENT]


@dataclass(frozen=True)
class Row:
    """One estimate for each series, or None where a series has none."""

    name: str
    estimates: Sequence[Estimate | None] = ()
    note: str = ""
    stressed: bool = False
    shares: Sequence[float] = ()  # from 0 to 1, drawn as bars


def first_few(items: Sequence[Item], plural: str, few: int = 10) -> Sequence[Item]:
    """The top of a long list, with a switch for the rest."""
    whole = len(items) <= few + 2 or st.toggle(f"Show all {len(items)} {plural}")
    return items if whole else items[:few]


def ranges(rows: Sequence[Row], series: Sequence[str], axis: str, description: str, **scale: Any) -> None:
    """Estimates with their intervals, for up to two series. A row's share, if it has one, is a bar to their left."""
    layout, beside = _Layout(rows, len(series)), any(row.shares for row in rows)
    marks = pd.DataFrame(
        {
            "series": series[lane],
            "y": layout.lane(place, lane),
            "value": estimate.value,
            "low": estimate.low,
            "high": estimate.high,
            "reads": f"{row.name}. {series[lane]}: {points(estimate.value)} ({interval(estimate)})",
        }
        for place, row in enumerate(rows)
        for lane, estimate in enumerate(row.estimates)
        if estimate
    )
    if beside:
        scale["range"] = [alt.ExprRef(f"{_SHARE_WIDTH} * width + 45"), alt.ExprRef("width")]
    ticks = alt.Axis(title=axis, tickCount=4, format="+~g", grid=False, labelExpr="datum.value ? datum.label : '0'")
    legend = alt.Legend(title=None, orient="top", symbolOpacity=1) if len(series) > 1 else None
    base = alt.Chart(marks).encode(
        y=layout.y, color=alt.Color("series:N", scale=alt.Scale(domain=series, range=_COLOURS), legend=legend)
    )
    zero = layout.names.mark_rule(color=charts.NEUTRAL, strokeDash=[3, 2], aria=False)
    layers = [
        zero.encode(x=alt.datum(0), y=alt.Y("top:Q", axis=None, scale=layout.downwards), y2="bottom:Q"),
        base.mark_rule(strokeWidth=3, strokeCap="round", opacity=0.45, aria=False).encode(
            x=alt.X("low:Q", scale=alt.Scale(padding=8, zero=True, **scale), axis=ticks), x2="high:Q"
        ),
        base.mark_point(filled=True, size=100, opacity=1).encode(
            x="value:Q",
            shape=alt.Shape("series:N", scale=alt.Scale(domain=series, range=["circle", "diamond"]), legend=legend),
            description="reads:N",
            tooltip="reads:N",
        ),
        *(layout.bars(series, _SHARE_WIDTH, alt.value(charts.NEUTRAL)) if beside else ()),
    ]
    layout.show(layers, _AXIS + _LEGEND * bool(legend), description)


def shares(rows: Sequence[Row], series: Sequence[str], description: str) -> None:
    """A bar for each of two series, in the order of the legend."""
    layout, longest = _Layout(rows, len(series)), max(max(row.shares) for row in rows)
    colours = alt.Scale(domain=series, range=[charts.NEUTRAL, charts.GOOD])
    colour = alt.Color("series:N", scale=colours, legend=alt.Legend(title=None, orient="top"))
    layout.show(layout.bars(series, 0.85 / longest, colour), _LEGEND + _GAP, description)


class _Layout:
    """Where each row goes. Places are pixels and not names, so that no name can clash with another."""

    def __init__(self, rows: Sequence[Row], lanes: int) -> None:
        self.rows, self.step = rows, _LABEL + _LANE * lanes + _GAP
        self.height = self.step * len(rows)
        self.downwards = alt.Scale(domain=[0, self.height], reverse=True, nice=False)
        self.y = alt.Y("y:Q", axis=None, scale=self.downwards)
        top = pd.Series(range(len(rows))) * self.step
        table = pd.DataFrame([(row.name, row.note, row.stressed) for row in rows], columns=["name", "note", "stressed"])
        self.names = alt.Chart(
            table.assign(y=top + _LABEL / 2, top=top + _LABEL - 2, bottom=top + self.step - _GAP + 2)
        )

    def lane(self, place: int, lane: int) -> float:
        return place * self.step + _LABEL + (lane + 0.5) * _LANE

    def bars(self, series: Sequence[str], full: float, colour: Any) -> list[alt.Chart]:
        """Each share as a bar with its figure. A share of 1 would take up `full` of the width."""
        table = pd.DataFrame(
            {"series": series[lane], "y": self.lane(place, lane), "reach": full * share, "reads": f"{share:.0%}"}
            for place, row in enumerate(self.rows)
            for lane, share in enumerate(row.shares)
        )
        base, end = alt.Chart(table).encode(y=self.y), alt.value(alt.ExprRef("datum.reach * width + 1"))
        return [
            base.mark_rule(strokeWidth=_LANE - 4, aria=False).encode(x=alt.value(0), x2=end, color=colour),
            base.mark_text(align="left", dx=5, fontSize=12, color=INK).encode(x=end, text="reads:N"),
        ]

    def show(self, layers: list[alt.Chart], margin: int, description: str) -> None:
        base, weight = self.names.encode(y=self.y), alt.ExprRef("datum.stressed ? 700 : 400")
        room = alt.ExprRef(f"width - {_NOTE_WIDTH}")
        name = base.mark_text(align="left", fontSize=14, color=INK, limit=room, fontWeight=weight)
        note = base.mark_text(align="right", fontSize=12, color=INK, opacity=0.8, fontWeight=weight)
        words = [name.encode(x=alt.value(0), text="name:N"), note.encode(x=alt.value("width"), text="note:N")]
        line = base.mark_rule(color=charts.NEUTRAL, opacity=0.2, yOffset=-_LABEL / 2 - 3, aria=False)
        charts.show(alt.LayerChart(layer=[line, *layers, *words], height=self.height + margin), description)

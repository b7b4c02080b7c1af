"""Charts of estimates with their likely ranges: over the following days, over time, by amount and by discount."""

from collections.abc import Mapping

import altair as alt
import pandas as pd

from journal.learning.mixture import Band
from journal.model.episode import WORST
from journal.ui.charts import ACCENT, BAD, GOOD, NEUTRAL, date_axis, dates, zero_rule
from journal.ui.words import REWARDS

INK = "currentColor"  # the page's own text colour, light or dark
TONES = alt.Scale(domain=["good", "bad", "neutral"], range=[GOOD, BAD, NEUTRAL])
HEIGHT = 250
_COLOURS = [GOOD, ACCENT, BAD, NEUTRAL]
_DASHES = [[1, 0], [7, 3], [2, 2], [9, 3, 2, 3]]
MOST_LINES = len(_COLOURS)
_FIGURES = [alt.Tooltip(f"{field}:Q", format="+.2f") for field in ("value", "low", "high")]


def _frame(band: Band, *, dated: bool = False) -> pd.DataFrame:
    at = dates(band.at) if dated else band.at
    return pd.DataFrame({"at": at, "value": band.value, "low": band.low, "high": band.high})


def _y(title: str) -> alt.Y:
    return alt.Y("value:Q", title=title, axis=alt.Axis(tickCount=5))


def face_axis() -> alt.Axis:
    """An axis of rewards that names the five faces."""
    return alt.Axis(title=None, values=list(REWARDS), labelExpr=f"{list(REWARDS.values())}[datum.value + {-WORST}]")


def _dates(band: Band) -> alt.X:
    return alt.X("at:T", title=None, axis=date_axis(band.at[-1] - band.at[0]))


def _discounts(band: Band) -> alt.X:
    scale = alt.Scale(domain=[0, float(band.at[-1])], nice=False)
    return alt.X("at:Q", title="How far ahead you care", scale=scale, axis=alt.Axis(tickCount=5))


def _banded(frame: pd.DataFrame, x: alt.X, title: str, *, dots: bool = False) -> alt.LayerChart:
    base = alt.Chart(frame).encode(x=x)
    band = base.mark_area(color=ACCENT, opacity=0.2, aria=False).encode(y=alt.Y("low:Q", title=title), y2="high:Q")
    line = base.mark_line(color=ACCENT, strokeWidth=2.5, aria=False, point={"color": ACCENT} if dots else False)
    return alt.LayerChart(layer=[band, zero_rule("y"), line.encode(y=_y(title), tooltip=_FIGURES)], height=HEIGHT)


def _bars(frame: pd.DataFrame, x: alt.X) -> alt.LayerChart:
    base = alt.Chart(frame.assign(tone=frame["value"].ge(0).map({True: "good", False: "bad"}))).encode(x=x)
    bars = base.mark_bar(cornerRadius=2, aria=False).encode(
        y=_y("Points that day"), color=alt.Color("tone:N", scale=TONES, legend=None), tooltip=_FIGURES
    )
    doubt = base.mark_rule(color=INK, opacity=0.45, aria=False).encode(y="low:Q", y2="high:Q")
    return alt.LayerChart(layer=[bars, doubt, zero_rule("y")], height=HEIGHT)


def by_day(band: Band, title: str, first: str) -> alt.LayerChart:
    """A bar for each of a run of days. `first` names the first of them."""
    start, step = int(band.at[0]), 7 if len(band.at) > 15 else 2
    axis = alt.Axis(
        values=[start, *(int(day) for day in band.at[4:] if day % step == 0)],
        labelAngle=0,
        labelExpr=f"datum.value == {start} ? '{first}' : datum.label",
    )
    return _bars(_frame(band), alt.X("at:O", title=title, axis=axis))


def over_time(band: Band) -> alt.LayerChart:
    return _banded(_frame(band, dated=True), _dates(band), "Value")


def by_amount(band: Band, unit: str) -> alt.LayerChart:
    x = alt.X("at:Q", title=f"Amount in a day ({unit})" if unit else "Amount in a day", scale=alt.Scale(zero=False))
    return _banded(_frame(band), x.axis(tickCount=5), "Value", dots=True)


def by_discount(band: Band, discount: float, flips: list[float]) -> alt.LayerChart:
    return alt.LayerChart(layer=[_banded(_frame(band), _discounts(band), "Value"), *_marks(discount, flips)])


def several_by_discount(bands: Mapping[str, Band], discount: float, flips: list[float]) -> alt.LayerChart:
    lines = _lines(bands, _discounts(next(iter(bands.values()))))
    return alt.LayerChart(layer=[zero_rule("y"), lines, *_marks(discount, flips)], height=HEIGHT + 90)


def several_over_time(bands: Mapping[str, Band]) -> alt.LayerChart:
    lines = _lines(bands, _dates(next(iter(bands.values()))), dated=True)
    return alt.LayerChart(layer=[zero_rule("y"), lines], height=HEIGHT + 90)


def _lines(bands: Mapping[str, Band], x: alt.X, *, dated: bool = False) -> alt.Chart:
    """A line for each band, told apart by its dashes as well as its colour."""
    frame = pd.concat(_frame(band, dated=dated).assign(name=name) for name, band in bands.items())
    legend = alt.Legend(orient="bottom", title=None, columns=2, labelLimit=115, symbolSize=700)
    colours, dashes = alt.Scale(domain=list(bands), range=_COLOURS), alt.Scale(domain=list(bands), range=_DASHES)
    lines: alt.Chart = (
        alt.Chart(frame)
        .mark_line(strokeWidth=2.2, aria=False)
        .encode(
            x=x,
            y=_y("Value"),
            color=alt.Color("name:N", scale=colours, legend=legend),
            strokeDash=alt.StrokeDash("name:N", scale=dashes, legend=legend),
        )
    )
    return lines


def _marks(discount: float, flips: list[float]) -> list[alt.Chart]:
    """Where you stand, and a ring wherever a sign flips."""
    you = alt.Chart({"values": [{"at": discount}]}).encode(x="at:Q")
    rings = alt.Chart({"values": [{"at": at, "value": 0} for at in flips]}).encode(x="at:Q", y="value:Q")
    return [
        you.mark_rule(color=INK, opacity=0.5, aria=False),
        you.mark_text(text="You", color=INK, baseline="bottom", dy=-3, aria=False).encode(y=alt.value(0)),
        *([rings.mark_point(color=INK, size=110, opacity=1, aria=False)] if flips else []),
    ]

"""The chart of now against later."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import altair as alt
import pandas as pd

from journal.learning.reading.timing import Timing
from journal.ui.band_charts import INK, TONES
from journal.ui.charts import NEUTRAL, zero_rule
from journal.ui.habits import sentences
from journal.ui.verdicts import points

_MARGIN = 1.3  # leaves the corners free for their names
_LEAST_SIDE = 0.55  # of the longer side of zero, so that an empty quadrant still shows
_LEAST_REACH = 0.3  # points, so that noise is not blown up to fill the plot
_LABEL_WIDTH, _LABEL_HEIGHT = 0.3, 0.06  # shares of the plot, on a phone

Spot = tuple[float, float]  # shares of the plot's width and height


@dataclass(frozen=True)
class _Range:
    low: float
    high: float

    @classmethod
    def around(cls, numbers: Sequence[float], least: float) -> "_Range":
        side = _LEAST_SIDE * max(least, *map(abs, numbers))
        return cls(_MARGIN * min(-side, *numbers), _MARGIN * max(side, *numbers))

    def share(self, number: float) -> float:
        return (number - self.low) / (self.high - self.low)

    def at(self, share: float) -> float:
        return self.low + share * (self.high - self.low)

    @property
    def scale(self) -> alt.Scale:
        return alt.Scale(domain=[self.low, self.high], nice=False)


def chart(timings: Sequence[Timing], named: Sequence[Timing]) -> alt.LayerChart:
    """A dot for every habit, and a name for those of `named` that there is room for."""
    wide = _Range.around([one.now.value for one in timings], _LEAST_REACH)
    tall = _Range.around([one.later.value for one in timings], (wide.high - wide.low) / 4)
    x = alt.X("now:Q", title="On the day", scale=wide.scale).axis(tickCount=5, grid=False)
    y = alt.Y("later:Q", title="Later, in all", scale=tall.scale).axis(tickCount=5, grid=False)
    dots = alt.Chart(_dots(timings)).mark_circle(opacity=0.85, aria=False)
    colour = alt.Color("tone:N", scale=TONES, legend=None)
    layers = [
        zero_rule("x"),
        zero_rule("y"),
        dots.encode(x, y, colour, alt.Size("size:Q", scale=None), tooltip="summary:N"),
    ]
    layers += [corners.encode(x, y, text="name:N") for corners in _corners(wide, tall)]
    labels = alt.Chart(_labels(named, wide, tall))
    leaders = labels.mark_rule(color=NEUTRAL, opacity=0.6, aria=False).encode(x, y, y2="tip:Q")
    words = labels.mark_text(color=INK, fontSize=13, fontWeight=600, limit=90, aria=False)
    return alt.LayerChart(layer=[leaders, *layers, words.encode(x="across:Q", y="up:Q", text="habit:N")], height=380)


def _corners(wide: _Range, tall: _Range) -> list[alt.Chart]:
    def side(now: float, align: Literal["left", "right"], below: str, above: str) -> alt.Chart:
        rows = [{"now": now, "later": tall.at(up), "name": name} for up, name in ((0.03, below), (0.97, above))]
        names: alt.Chart = alt.Chart({"values": rows}).mark_text(align=align, fontSize=13, color=INK, opacity=0.75)
        return names

    return [side(wide.low, "left", "Plain bad", "Investments"), side(wide.high, "right", "Temptations", "Plain good")]


def _dots(timings: Sequence[Timing]) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "now": one.now.value,
            "later": one.later.value,
            "tone": sentences.label(one)[1],
            "size": 120 if one.pattern else 25,
            "summary": f"{one.habit}: {points(one.now.value)} on the day, {points(one.later.value)} later",
        }
        for one in sorted(timings, key=lambda one: one.strength)
    )


def _labels(named: Sequence[Timing], wide: _Range, tall: _Range) -> pd.DataFrame:
    """Put each name on the nearest free line above or below its dot."""
    dots = [(wide.share(one.now.value), tall.share(one.later.value)) for one in named]
    placed: list[Spot] = []
    rows = []
    for one, (across, up) in zip(named, dots, strict=True):
        across = max(min(across, 1 - _LABEL_WIDTH / 2), _LABEL_WIDTH / 2)
        lines = (up + side * step * _LABEL_HEIGHT for step in (1, 2, 3) for side in (1, -1))
        line = next((line for line in lines if _is_free((across, line), placed, dots)), None)
        if line is not None:
            placed.append((across, line))
            tip = line + (_LABEL_HEIGHT if line < up else -_LABEL_HEIGHT) / 2
            rows.append((one.habit, one.now.value, one.later.value, wide.at(across), tall.at(line), tall.at(tip)))
    return pd.DataFrame(rows, columns=["habit", "now", "later", "across", "up", "tip"])


def _is_free(spot: Spot, labels: list[Spot], dots: list[Spot]) -> bool:
    def near(others: list[Spot], reach: float) -> bool:
        return any(abs(spot[0] - x) < reach and abs(spot[1] - y) < 0.8 * _LABEL_HEIGHT for x, y in others)

    return (
        _LABEL_HEIGHT < spot[1] < 1 - _LABEL_HEIGHT
        and not near(labels, _LABEL_WIDTH)
        and not near(dots, _LABEL_WIDTH / 2)
    )

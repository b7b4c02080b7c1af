"""The chart of now against later."""

from collections.abc import Sequence

import altair as alt
import pandas as pd

from journal.learning.reading.timing import Timing
from journal.ui.charts import NEUTRAL, zero_rule
from journal.ui.habits import sentences
from journal.ui.habits.charts import INK, TONES
from journal.ui.habits.verdicts import points

_MARGIN = 1.35  # leaves the corners free for their names
_LABEL_WIDTH, _LABEL_HEIGHT = 0.62, 0.13  # on a phone, where the plot runs from -1 to 1 both ways
_CORNERS = (("Investments", -1, 1), ("Plain good", 1, 1), ("Plain bad", -1, -1), ("Temptations", 1, -1))


def chart(timings: Sequence[Timing], named: Sequence[Timing]) -> alt.LayerChart:
    """A dot for every habit, and a name for some."""
    wide = _MARGIN * max(0.1, *(abs(one.now.value) for one in timings))
    tall = max(wide / 2, _MARGIN * max(abs(one.later.value) for one in timings))
    x = alt.X("now:Q", title="On the day", scale=alt.Scale(domain=[-wide, wide], nice=False)).axis(
        tickCount=5, grid=False
    )
    y = alt.Y("later:Q", title="Later, in all", scale=alt.Scale(domain=[-tall, tall], nice=False)).axis(
        tickCount=5, grid=False
    )
    frame = pd.DataFrame(
        {
            "now": one.now.value,
            "later": one.later.value,
            "tone": sentences.label(one)[1],
            "size": 120 if one.pattern else 30,
            "summary": f"{one.habit}: {points(one.now.value)} on the day, {points(one.later.value)} later",
        }
        for one in sorted(timings, key=lambda one: one.strength)
    )
    dots = alt.Chart(frame).mark_circle(opacity=0.85, aria=False)
    dots = dots.encode(
        x, y, alt.Color("tone:N", scale=TONES, legend=None), alt.Size("size:Q", scale=None), tooltip="summary:N"
    )
    corners = [
        alt.Chart({"values": [{"now": side * wide, "later": end * tall}]})
        .mark_text(text=name, align="left" if side < 0 else "right", dx=-4 * side, dy=10 * end, fontSize=13)
        .encode(x, y, color=alt.value(INK), opacity=alt.value(0.7))
        for name, side, end in _CORNERS
    ]
    labels = alt.Chart(_labels(named, wide, tall))
    leaders = labels.mark_rule(color=NEUTRAL, opacity=0.6, aria=False).encode(x, y, y2="tip:Q")
    words = labels.mark_text(color=INK, fontSize=13, fontWeight=600, limit=90, aria=False)
    words = words.encode(x="across:Q", y="up:Q", text="habit:N")
    return alt.LayerChart(layer=[leaders, zero_rule("x"), zero_rule("y"), dots, *corners, words], height=360)


def _labels(named: Sequence[Timing], wide: float, tall: float) -> pd.DataFrame:
    """Put each name on the nearest free line above or below its dot."""
    dots = [(one.now.value / wide, one.later.value / tall) for one in named]
    placed: list[tuple[float, float]] = []
    rows = []
    for one, (across, up) in zip(named, dots, strict=True):
        across = max(min(across, 1 - _LABEL_WIDTH / 2), _LABEL_WIDTH / 2 - 1)
        lines = [up + side * step * _LABEL_HEIGHT for step in range(1, 8) for side in (1, -1)]
        clashes = [_clashes(across, line, placed, dots) for line in lines]
        line = lines[clashes.index(min(clashes))]
        placed.append((across, line))
        tip = line + (_LABEL_HEIGHT if line < up else -_LABEL_HEIGHT) / 2
        rows.append((one.habit, one.now.value, one.later.value, across * wide, line * tall, tip * tall))
    return pd.DataFrame(rows, columns=["habit", "now", "later", "across", "up", "tip"])


def _clashes(across: float, up: float, labels: list[tuple[float, float]], dots: list[tuple[float, float]]) -> int:
    def near(others: list[tuple[float, float]], reach: float) -> int:
        return sum(abs(across - x) < reach and abs(up - y) < 0.9 * _LABEL_HEIGHT for x, y in others)

    return near(labels, _LABEL_WIDTH) + near(dots, _LABEL_WIDTH / 2) + (abs(up) > 1 - _LABEL_HEIGHT)

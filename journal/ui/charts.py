"""What all Altair charts share. Importing this loads Altair, so Today never does."""

import datetime as dt
from typing import Any

import altair as alt
import pandas as pd
import streamlit as st

from journal.model.arrays import Floats, Ints

# Teal against orange stays distinct with colour blindness, and each has 3:1 contrast on both backgrounds.
GOOD, BAD, NEUTRAL, ACCENT = "#2a8f82", "#cf6a2e", "#857f76", "#6c7fd1"
_EPOCH = dt.date(1970, 1, 1).toordinal()


def dates(ordinals: Ints | Floats) -> pd.DatetimeIndex:
    """Days as naive timestamps. ISO strings would plot a day early west of UTC."""
    return pd.DatetimeIndex(pd.to_datetime(ordinals - _EPOCH, unit="D"))


def date_axis(days: float) -> alt.Axis:
    """An axis that runs over so many days."""
    return alt.Axis(format="%b %Y" if days > 300 else "%-d %b", tickCount=4 if days > 7 else "day")


def zero_rule(axis: str) -> alt.Chart:
    """A dashed line where "x" or "y" is zero."""
    at_zero: dict[str, Any] = {axis: alt.datum(0)}
    rule: alt.Chart = (
        alt.Chart({"values": [{}]}).mark_rule(color=NEUTRAL, strokeDash=[3, 3], aria=False).encode(**at_zero)
    )
    return rule


def show(chart: alt.TopLevelMixin, description: str) -> None:
    """Draw a chart across the page, described for screen readers.

    Users' names belong in the data, never in a field name or an expression.
    """
    st.altair_chart(chart, width="stretch", alt=description)  # type: ignore[call-overload]

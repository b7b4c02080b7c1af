"""How the forecasts have done on weeks that they had not seen."""

import datetime as dt

import altair as alt
import pandas as pd
import streamlit as st

from journal.learning.patterns import score
from journal.learning.patterns.evidence import Shortfall
from journal.learning.patterns.score import Score
from journal.services.patterns import forecast
from journal.ui import charts, session, waiting
from journal.ui.parts import heading, notice, say
from journal.ui.patterns import frame
from journal.ui.tables import table

_ASKED = "score-asked"
_STANDINGS: dict[score.Standing, str] = {
    "better": "The learner has done clearly better than guessing your recent average.",
    "ahead": "The learner is ahead of guessing your recent average, but by so little that it could be luck.",
    "no better": "The learner has done no better than guessing your recent average, so take its forecasts lightly.",
}


def show() -> None:
    heading("Can you trust it?", "out-of-sample error", level=3)
    if not (st.session_state.get(_ASKED) or forecast.score_is_quick(session.journal())):
        _offer()
        return
    with waiting.progress() as progress:
        found = forecast.keep_score(session.journal(), progress)
    if isinstance(found, Shortfall):
        how = f"They count once {score.RECENT_DAYS} days are rated. Until then, the forecast is untested."
        frame.needs(found, "finished weeks to test itself on", how)
    else:
        _show_score(found)


def _offer() -> None:
    with st.container():  # one element, so that the progress bar takes the place of all of it
        say(
            "The learner can forecast your past weeks afresh, to see whether it beats your recent average and has kept"
            " up with your life. With this much in your journal, that takes a little while."
        )
        st.button("Test the forecast", on_click=st.session_state.update, args=({_ASKED: True},))


def _show_score(found: Score) -> None:
    if found.changed:
        notice(
            f"The last {score.LATELY} weeks went unlike their forecasts. Life may have changed, and the learner has"
            " yet to catch up. A shorter memory, on the Habits page, lets it adapt sooner.",
            lead="Out of date.",
        )
    held = found.days_held
    fault = ", so it has been too narrow" if held < 0.8 else ", so it has been wider than needed" if held > 0.97 else ""
    notice(f"{_STANDINGS[found.standing]} Its 90% band held on {held:.0%} of days{fault}.")
    table(
        f"Your last {len(found.weeks)} finished weeks",
        ["Forecast", "Typical miss"],
        [
            ["The learner, given what you then did", f"{found.error:.2f}"],
            ["The learner, given no plan", f"{found.unplanned_error:.2f}"],
            [f"Your average over {score.RECENT_DAYS} days", f"{found.average_error:.2f}"],
        ],
    )
    say(
        "A miss is in points a day. Each week was forecast from the days before it. The first row is a little"
        " flattered, since a good day can be why you did something.",
        quiet=True,
    )
    weeks = st.expander("Week by week", on_change="rerun")
    if weeks.open:
        with weeks:
            _chart(found)
            say(
                "Each mark is a week's average, and each bar is its forecast band, which held for"
                f" {found.weeks_held:.0%} of them. A diamond is a miss.",
                quiet=True,
            )


def _chart(found: Score) -> None:
    weeks = pd.DataFrame(
        {"week": dt.datetime.fromordinal(week.monday), "actual": week.actual.mean(), **vars(week.mean)}
        for week in found.weeks
    )
    weeks["held"] = weeks["actual"].between(weeks["low"], weeks["high"])
    dates = charts.date_axis(found.weeks[-1].monday - found.weeks[0].monday)
    base = alt.Chart(weeks).encode(x=alt.X("week:T", title=None, axis=dates, scale=alt.Scale(padding=14)))
    bands = base.mark_rule(color=charts.GOOD, opacity=0.3, strokeWidth=12).encode(
        y=alt.Y("low:Q", title="Average reward"), y2="high:Q"
    )
    marks = base.mark_point(filled=True, size=110, opacity=1).encode(
        y="actual:Q",
        shape=alt.Shape("held:N", scale=alt.Scale(domain=[True, False], range=["circle", "diamond"]), legend=None),
        color=alt.Color("held:N", scale=alt.Scale(domain=[True, False], range=[charts.GOOD, charts.BAD]), legend=None),
    )
    charts.show((bands + marks).properties(height=220), "Each week's average beside its forecast band")

"""The Hindsight section: whether I misjudge days in the moment, and what rating again has changed."""

import datetime as dt
from collections.abc import Sequence

import streamlit as st

from journal.learning.replay.misjudging import FEWEST, Lean
from journal.model.wording import counted, short_day
from journal.services import episodes
from journal.services.replay import hindsight
from journal.services.replay.hindsight import SecondRating
from journal.ui import session
from journal.ui.parts import attempt, heading, notice, say
from journal.ui.replay.changes import show_moves
from journal.ui.words import reward_name, signed

_CHARTED = 60
_LEANS = {
    "better": "tend to look better later than they felt at the time",
    "worse": "tend to look worse later than they felt at the time",
    "same": "look much the same later as they felt at the time",
    "unclear": "show no clear lean either way so far",
}


def show_hindsight(_today: dt.date) -> None:
    journal = session.journal()
    found = hindsight.leaning(journal)
    heading("Do you misjudge days in the moment?")
    if found.overall is None:
        notice(
            f"Rate {counted(FEWEST - found.count, 'more episode')} again during replay, and this will start to say "
            "whether days look better or worse to you later.",
            "Too early to tell.",
        )
    else:
        notice(_figures(found.overall), f"The episodes that you rated again {_LEANS[found.overall.verdict]}.")
        for name, lean in (("Hard ones", found.hard), ("Good ones", found.good)):
            if lean and lean.count < found.count:
                say(f"{name} {_LEANS[lean.verdict]}. {_figures(lean)}")
    ratings = hindsight.second_ratings(journal)
    if pairs := [one for one in ratings if one.first is not None]:
        _chart(pairs[-_CHARTED:])
        say(
            "Replay favours surprises, and the lowest and highest ratings can only move inwards. "
            "So this may overstate how much you misjudge an ordinary day.",
            quiet=True,
        )
    if ratings:
        _show_effect()
        _offer_to_take_back(ratings)


def _figures(lean: Lean) -> str:
    return (
        f"They moved by {signed(lean.shift)} points on average, over {counted(lean.count, 'episode')} "
        f"(likely {signed(lean.low)} to {signed(lean.high)})."
    )


def _chart(ratings: Sequence[SecondRating]) -> None:
    # Loaded here, so that the cards open without them.
    import altair as alt
    import pandas as pd

    from journal.ui import charts

    names = ["At first", "With hindsight"]
    frame = pd.DataFrame(
        [(pd.Timestamp(one.day), one.first, one.hindsight) for one in ratings], columns=["Day", *names]
    )
    dates = charts.date_axis((ratings[-1].day - ratings[0].day).days)
    base = alt.Chart(frame, height=240).encode(x=alt.X("Day:T", title=None, axis=dates, scale=alt.Scale(padding=16)))
    scale = alt.Scale(domain=[-2.3, 2.3], nice=False)
    axis = alt.Axis(values=[-2, -1, 0, 1, 2], format="d", labelOverlap=False)
    stems = base.mark_rule(color=charts.NEUTRAL, aria=False).encode(
        y=alt.Y("At first:Q", title="How it was", scale=scale, axis=axis), y2="With hindsight:Q"
    )
    legend = alt.Legend(title=None, orient="top")
    points = (
        base.transform_fold([*names], ["Rating", "Points"])
        .mark_point(opacity=1, strokeWidth=2)
        .encode(
            y="Points:Q",
            color=alt.Color(
                "Rating:N", scale=alt.Scale(domain=names, range=[charts.NEUTRAL, charts.GOOD]), legend=legend
            ),
            shape=alt.Shape("Rating:N", scale=alt.Scale(domain=names, range=["circle", "diamond"]), legend=legend),
            size=alt.Size("Rating:N", scale=alt.Scale(domain=names, range=[130, 40]), legend=legend),
            tooltip=["Day:T", "At first:Q", "With hindsight:Q"],
        )
    )
    charts.show(
        stems + points, "Each episode that you rated twice: its first rating, joined to its rating in hindsight"
    )


def _show_effect() -> None:
    journal = session.journal()
    effect = st.expander("What hindsight has changed in your habit values", on_change="rerun", key="hindsight-effect")
    if effect.open:
        with effect, st.spinner("Learning from your first ratings alone…"):
            if moves := hindsight.value_changes(journal):
                show_moves(moves, "First ratings", "With hindsight")
            else:
                say("No value has moved by as much as 0.01 points.")


def _offer_to_take_back(ratings: Sequence[SecondRating]) -> None:
    def name(one: SecondRating) -> str:
        return f"{short_day(one.day)}: {reward_name(one.first)}, then {reward_name(one.hindsight)}"

    with st.expander("Take back a second rating"):
        # Numbered, because two episodes of one day may read the same.
        names = {one.episode: f"{number}. {name(one)}" for number, one in enumerate(reversed(ratings), 1)}
        chosen = st.selectbox("Which episode", names, format_func=names.__getitem__)
        st.button(
            "Keep only the first rating", on_click=attempt, args=(episodes.change, chosen), kwargs={"hindsight": None}
        )

"""The Reviews section: a week, a month or a year at a glance, with room to write."""

import datetime as dt
from collections.abc import Sequence
from typing import get_args

import streamlit as st

from journal.learning.replay.occasions import SURPRISING
from journal.learning.replay.periods import Period
from journal.model.replay import Span
from journal.model.wording import counted, day_name, listed, short_day
from journal.services import episodes
from journal.services.replay import reviews
from journal.services.replay.reviews import Moment, Review
from journal.ui import drafts, session, waiting
from journal.ui.cards import show_episode
from journal.ui.parts import attempt, heading, notice, say
from journal.ui.replay.changes import show_moves
from journal.ui.replay.notes import show_lesson
from journal.ui.replay.wording import period_name, tally
from journal.ui.replay.writing import show_writing
from journal.ui.words import reward_name, signed

_JUST_BEGUN = {"week": 3, "month": 7, "year": 21}  # for this many days, the period before is the one to open
_QUESTIONS = {
    "week": "What from this week would you like more of next week?",
    "month": "What do you know now that you didn't when this month began?",
    "year": "What did this year teach you that you want to carry into the next?",
}


def show_reviews(today: dt.date) -> None:
    journal = session.journal()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        span: Span = st.segmented_control(
            "Look back over a", get_args(Span), default="week", required=True, format_func=str.title, key="review-span"
        )
        periods = reviews.periods(journal, span, today)
        if periods:
            begun = (today - periods[0].first).days < _JUST_BEGUN[span] and len(periods) > 1
            period = st.selectbox(f"Which {span}", periods, int(begun), period_name, key=f"review-{span}")
    if not periods:
        notice("Once you have logged an episode, its week, month and year each get a review here.")
        return
    with st.spinner("Looking back…"):
        review = reviews.review(journal, period, today)
    notice(_summary(review, period, today))
    _show_moments(review, today)
    moved = st.expander("Values that moved", on_change="rerun", key="review-values")
    _show_growth(review, today)
    _show_writing(period)
    if moved.open:
        with moved:  # filled in last: it needs the learner to go back in time
            _show_values(period)


def _summary(review: Review, period: Period, today: dt.date) -> str:
    text = f"You logged {counted(review.days_logged, 'day')}{' so far' if period.last >= today else ''}."
    if review.reward is None:
        return text
    text += f" The average day was {reward_name(round(review.reward, 1)).lower()}"
    if review.reward_before is not None:
        text += f", against {signed(review.reward_before)} the {period.span} before"
    return f"{text}."


def _show_moments(review: Review, today: dt.date) -> None:
    if review.best:
        heading("Best moments")
        _show_each(review.best, today)
    if review.hardest:
        with st.expander("The hardest moment, if you want to see it"):
            _show_each(review.hardest, today)
    elif review.held_back:
        say("Recent days have been heavy, so the hardest moment is left out for now.", quiet=True)
    if review.surprises:
        heading("Other surprises", "TD errors")
        _show_each(review.surprises, today)
    if review.unrated:
        heading("Some moments")
        _show_each(review.unrated, today)


def _show_each(moments: Sequence[Moment], today: dt.date) -> None:
    for moment in moments:
        with st.container(border=True, gap="xsmall"):
            show_episode(moment.episode, today)
            with st.container(horizontal=True, vertical_alignment="center"):
                say(_surprise(moment), quiet=True)
                episode_id = moment.episode.id
                st.button("Mute", type="tertiary", key=f"hush-{episode_id}", on_click=_mute, args=(episode_id,))


def _surprise(moment: Moment) -> str:
    if moment.surprise is None or abs(moment.surprise) < SURPRISING:
        return ""
    return f"{abs(moment.surprise):.1f} points {'better' if moment.surprise > 0 else 'worse'} than expected"


def _mute(episode_id: str) -> None:
    if attempt(episodes.change, episode_id, muted=True):
        st.toast("Muted. You can unmute it in your journal.")


def _show_values(period: Period) -> None:
    with waiting.progress() as progress:
        moves = reviews.values_moved(session.journal(), period, progress)
    if moves:
        show_moves(moves, "Before", "After")
        say("A value moves when the evidence does. The habit itself may not have changed.", quiet=True)
    else:
        say(f"No value moved much over this {period.span}.")


def _show_growth(review: Review, today: dt.date) -> None:
    if review.new_things:
        heading("New things you tried", "exploration")
        say(listed([f"{name} ({day_name(day, today)})" for name, day in review.new_things]))
    if review.lessons:
        heading("Lessons", "policy updates")
    for record in review.lessons:
        with st.container(gap="xxsmall"):
            show_lesson(record.lesson)
            say(tally(record) if record.chances else f"Made on {short_day(record.lesson.day)}.", quiet=True)


def _show_writing(period: Period) -> None:
    heading("In your own words")
    for note in reviews.notes(session.journal(), period):
        show_writing(note, f"Review · {period_name(period)}")
    topic = f"review-{period.span}-{period.first}"
    drafts.text_box(_QUESTIONS[period.span], topic)
    st.session_state["reviewing"] = True
    st.button("Save review", type="primary", key=f"save-{topic}", on_click=_save, args=(period, topic))


def _save(period: Period, topic: str) -> None:
    # The second half of a double tap finds the box gone, or empty.
    text = drafts.typed_text(topic) if st.session_state.pop("reviewing", False) else ""
    if text.strip() and attempt(reviews.write, period, text):
        drafts.finish(topic)

"""What the learner has to say on a card: what was expected, what happened, and what came before."""

from html import escape

import streamlit as st

from journal.learning.replay.occasions import SURPRISING
from journal.model.replay import Offer
from journal.ui.words import REWARDS, level, signed

_HEADLINES = {
    "first_try": "A first try",
    "delayed_payoff": "A delayed payoff",
    "temptation": "Sweet now, dear later",
    "pattern": "A pattern, perhaps",
    "company": "Time together",
    "again": "Another look",
    "hard": "A hard one",
    "unrated": "In your own words",
}


def headline(offer: Offer) -> str:
    if offer.occasion in _HEADLINES:
        return _HEADLINES[offer.occasion]
    if offer.surprise is None or abs(offer.surprise) < SURPRISING:
        return "A look back"
    return "Better than expected" if offer.surprise > 0 else "Worse than expected"


def show_facts(offer: Offer, felt: float | None) -> None:
    if offer.expected is None:
        st.html('<p class="quiet">There were too few rated days before this one to expect anything of it.</p>')
        return
    blended = offer.reward is not None and (felt is None or abs(offer.reward - felt) >= 0.05)
    happened = 'Happened <span class="term">with goals</span>' if blended else "Happened"
    cells = [("Expected", _rating(offer.expected)), (happened, _rating(offer.reward))]
    if offer.surprise is not None:
        # The difference of the two numbers as shown, so that the row adds up.
        shown = round(offer.expected + offer.surprise, 1) - round(offer.expected, 1)
        cells.append(('Surprise <span class="term">TD error</span>', f"<strong>{signed(shown)}</strong> points"))
    row = "".join(f"<div><dt>{name}</dt><dd>{value}</dd></div>" for name, value in cells)
    st.html(f'<div class="replay-facts"><dl>{row}</dl>{_earlier(offer)}</div>')


def _rating(reward: float | None) -> str:
    if reward is None:
        return "Not rated"
    return f"<strong>{signed(reward)}</strong> {REWARDS[level(round(reward, 1))]}"


def _earlier(offer: Offer) -> str:
    if not offer.earlier:
        return '<p class="quiet">Nothing from the days before stands out as having shaped it.</p>'
    items = "".join(
        f"<li><bdi>{escape(habit)}</bdi>, last logged {'the day' if days == 1 else f'{days} days'} before: "
        f"<strong>{signed(points)}</strong></li>"
        for habit, days, points in offer.earlier
    )
    return f'<p class="quiet">Earlier habits that may have had a hand in it</p><ul>{items}</ul>'

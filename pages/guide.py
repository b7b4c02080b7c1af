"""The Guide page: a short tour of reinforcement learning, in the reader's own numbers."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from journal.model.journal import Journal
from journal.services.patterns import guide
from journal.ui import session, waiting
from journal.ui.guide import learners, tour, update
from journal.ui.parts import say, scroll_up, title
from journal.ui.patterns import frame

VIEWS: dict[str, Callable[[Journal], None]] = {
    **{name: partial(tour.show, name) for name in tour.chapters()},
    "One update": update.show,
    "Four learners": learners.show,
}

title("Guide", "Life as a learning problem, in a few minutes.")
names = list(VIEWS)
chapter = frame.choose("Chapter", "chapter", names)
with waiting.learning():
    journal = guide.example(session.journal())
    if journal != session.journal():
        say(
            f"The numbers here are from the simulated demo. Yours take over once {guide.FEWEST_DAYS} days are rated,"
            " with some variety in ratings and habits.",
            quiet=True,
        )
    VIEWS[chapter](journal)
if chapter != names[-1]:
    following = names[names.index(chapter) + 1]
    turn = {"chapter": following, "guide-turned": True}
    st.button(f"Next: {following}", type="primary", on_click=st.session_state.update, args=(turn,))
if st.session_state.pop("guide-turned", False):
    scroll_up()

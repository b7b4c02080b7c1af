"""A minute of now-or-later choices, which suggests how far ahead you care."""

import streamlit as st

from journal.learning.reading import quiz
from journal.learning.reading.quiz import Offer
from journal.model.wording import counted
from journal.ui.habits import controls, sentences
from journal.ui.parts import heading, notice, say

_ANSWERS = "now-or-later-answers"
_WAITS = {1: "tomorrow", 7: "in a week", 21: "in three weeks", 30: "in a month"}


def show(discount: float) -> None:
    heading("How far ahead do you care?", "discount factor")
    answers: dict[Offer, bool] | None = st.session_state.get(_ANSWERS)
    with st.container(border=True, key="questionnaire"):
        if answers is None:
            say(f"You are at {discount:.2f}. {sentences.horizon(discount)}")
            say(f"Not sure? {quiz.QUESTIONS} quick choices suggest a setting. No answer is wrong.", quiet=True)
            st.button("Take the one-minute quiz", on_click=_restart)
        elif offer := quiz.next_offer(answers):
            _ask(offer, answers)
        else:
            _suggest(quiz.suggested_discount(answers), discount)


def _ask(offer: Offer, answers: dict[Offer, bool]) -> None:
    st.progress(len(answers) / quiz.QUESTIONS, f"Choice {len(answers) + 1} of {quiz.QUESTIONS}")
    say("Picture an hour spent just as you like. Both offers are certain. Which would you take?")
    wait = _WAITS.get(offer.days, f"in {offer.days} days")
    for waits, hours, when in ((False, offer.now, "today"), (True, offer.later, wait)):
        label = f"{counted(hours, 'lovely hour')} {when}"
        st.button(label, key=f"waits-{waits}", width="stretch", on_click=answers.update, args=({offer: waits},))
    st.button("Back", type="tertiary", icon=":material/arrow_back:", on_click=_back, args=(answers,))


def _suggest(suggested: float, saved: float) -> None:
    notice(sentences.horizon(suggested), f"Your choices suggest {suggested:.2f}.")
    say("That is only a starting point. Move the slider on the Overview until the ranking feels like yours.")
    with st.container(horizontal=True):
        st.button(f"Use {suggested:.2f}", type="primary", on_click=_finish, args=(suggested,))
        if saved != suggested:
            st.button(f"Keep {saved:.2f}", on_click=_finish, args=(saved,))
        st.button("Start again", type="tertiary", on_click=_restart)


def _restart() -> None:
    st.session_state[_ANSWERS] = {}


def _back(answers: dict[Offer, bool]) -> None:
    if answers:
        answers.popitem()
    else:
        st.session_state[_ANSWERS] = None


def _finish(discount: float) -> None:
    controls.save(discount=discount)
    st.session_state[_ANSWERS] = None

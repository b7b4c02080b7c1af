"""A suggestion as a card, before and after it is accepted. Today and Explore draw the same ones."""

import datetime as dt
from html import escape
from typing import Literal

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from journal.model.explore import Answer, Idea
from journal.model.wording import day_name
from journal.services import habits
from journal.services.explore import choices
from journal.services.explore.choices import Answered, Suggestion
from journal.ui import session
from journal.ui.parts import attempt
from journal.ui.words import literal

KINDS = {"new": "Something new", "uncertain": "Worth another try", "dropped": "Worth coming back to"}
COSTS = {"free": "Free", "cheap": "Costs a little", "dearer": "Costs more"}
COMPANY = {"alone": "On your own", "either": "Alone or together", "together": "With others"}
_ANSWERED = {
    "accepted": "{} is on your list. One tap will log it.",
    "put off": "{} is put off for two weeks.",
    "refused": "{} will not be suggested again. You can undo that under Explore, Ideas.",
}


def duration(minutes: int) -> str:
    return f"{minutes} min" if minutes < 120 else f"{minutes / 60:.2g} hours"


def describe(label: str, name: str, *paragraphs: str, idea: Idea | None = None, footnote: str = "") -> None:
    """The words of a card: a small label, a name, and what there is to say."""
    body = "".join(f'<p dir="auto">{escape(text)}</p>' for text in (idea.detail if idea else "", *paragraphs) if text)
    body += f'<p class="quiet">{escape(footnote)}</p>' if footnote else ""
    if idea:
        tags = (idea.area, duration(idea.minutes), COSTS[idea.cost], idea.effort, COMPANY[idea.company])
        body += f'<ul class="chips">{"".join(f"<li>{tag.capitalize()}</li>" for tag in tags)}</ul>'
    top = f'<p class="quiet">{escape(label)}</p>' if label else ""
    st.html(f'<div class="explore-card">{top}<p class="name" dir="auto">{escape(name)}</p>{body}</div>')


def offer(suggestion: Suggestion, today: dt.date, *, explained: bool = True) -> None:
    """A suggestion with its answers. In a list of ideas, which all have the same reason, it goes unexplained."""
    label, reason = (KINDS[suggestion.kind], suggestion.reason) if explained else ("", "")
    if suggestion.idea:
        describe(label, suggestion.name, idea=suggestion.idea, footnote=reason)
    else:
        describe(label, suggestion.name, reason)
    with _answers(suggestion):
        answer_button("I'll try it", suggestion, "accepted", today)
        answer_button("Not now", suggestion, "put off", today, "tertiary")
        if suggestion.idea:
            answer_button("Never", suggestion, "refused", today, "tertiary")
            return
        with st.popover("Never", type="tertiary", key=f"never-{_key(suggestion)}"):
            answer_button("Never suggest it", suggestion, "refused", today)
            st.button(
                "It is not mine to choose",
                key=f"circumstance-{_key(suggestion)}",
                on_click=attempt,
                args=(habits.change, suggestion.name),
                kwargs={"kind": "circumstance"},
            )


def follow_up(accepted: Answered, today: dt.date) -> None:
    suggestion, since = accepted.suggestion, accepted.choice.day
    when = day_name(since, today).lower() if 0 <= (today - since).days <= 1 else f"on {day_name(since, today)}"
    describe(f"You chose this {when}", suggestion.name, suggestion.idea.detail if suggestion.idea else "")
    with _answers(suggestion):
        key = _key(suggestion)
        st.button("I did it", key=f"did-{key}", icon=":material/check:", on_click=_did, args=(suggestion, None))
        if since < today:
            yesterday = today - dt.timedelta(1)
            st.button("Yesterday", key=f"late-{key}", type="tertiary", on_click=_did, args=(suggestion, yesterday))
        answer_button("Let it go", suggestion, "put off", today, "tertiary")


def answer_button(
    label: str,
    suggestion: Suggestion,
    given: Answer,
    today: dt.date,
    look: Literal["secondary", "tertiary"] = "secondary",
) -> None:
    def answer() -> None:
        if attempt(choices.answer, suggestion, given, today) and given in _ANSWERED:
            st.toast(_ANSWERED[given].format(literal(suggestion.name)))

    st.button(label, key=f"{given}-{_key(suggestion)}", type=look, on_click=answer)


def _answers(suggestion: Suggestion) -> DeltaGenerator:
    return st.container(key=f"explore-answers-{_key(suggestion)}", horizontal=True, gap="xsmall")


def _did(suggestion: Suggestion, day: dt.date | None) -> None:
    if attempt(choices.did, suggestion, session.now(), day):
        st.toast(f"{literal(suggestion.name)} is logged. Rate the day as usual, and we will learn from it.")


def _key(suggestion: Suggestion) -> str:
    """In hex, because a key becomes a CSS class, and a name must not be able to pass for one of ours."""
    return suggestion.subject.encode().hex()

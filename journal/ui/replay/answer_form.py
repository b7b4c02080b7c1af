"""Looking at an episode again: a reflection, a second rating and a lesson, each of them optional."""

import datetime as dt

import streamlit as st

from journal.learning.replay.lessons import situations_of
from journal.model.episode import Episode
from journal.model.journal import Journal
from journal.services.replay import answers
from journal.ui import drafts
from journal.ui.parts import faces, say
from journal.ui.replay import lesson_form
from journal.ui.words import literal

OPEN_QUESTION = "What do you notice, looking at this now?"


def draw(episode: Episode, question: str = OPEN_QUESTION) -> None:
    with st.container(key=f"question-{episode.id}"):
        drafts.text_box(literal(question), answers.REFLECTION_TOPIC + episode.id, placeholder="A sentence is plenty.")
    faces("With hindsight, how was it? (optional)", f"hindsight-{episode.id}")
    topic = answers.LESSON_TOPIC + episode.id
    with lesson_form.drawer("Turn it into a lesson", topic):
        say("A lesson is a policy update. It will appear on Today when its situation comes up.", quiet=True)
        lesson_form.draw(topic, situations_of(episode))


def new_rating(episode: Episode) -> int | None:
    return st.session_state.get(f"hindsight-{episode.id}")


def save(journal: Journal, episode: Episode, today: dt.date, question: str = OPEN_QUESTION) -> None:
    """Store what the form holds, from a callback. If that fails, the form keeps it."""
    if not lesson_form.is_open(answers.LESSON_TOPIC + episode.id):
        return
    answers.answer(
        journal,
        episode.id,
        today,
        text=drafts.typed_text(answers.REFLECTION_TOPIC + episode.id),
        question=question,
        hindsight=new_rating(episode),
        lesson=lesson_form.read(answers.LESSON_TOPIC + episode.id, today),
    )
    clear(episode)


def clear(episode: Episode) -> None:
    drafts.finish(answers.REFLECTION_TOPIC + episode.id)
    lesson_form.clear(answers.LESSON_TOPIC + episode.id)

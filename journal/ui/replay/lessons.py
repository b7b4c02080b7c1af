"""The Lessons section: how each has gone, and whether to keep, reword or retire it."""

import datetime as dt
from html import escape

import streamlit as st

from journal.errors import InvalidInputError
from journal.learning.replay.lessons import TrackRecord
from journal.model.journal import Journal
from journal.model.replay import Lesson
from journal.model.wording import day_name, short_day
from journal.services.replay import answers, following, lessons
from journal.ui import session
from journal.ui.parts import attempt, heading, notice, say
from journal.ui.replay import lesson_form
from journal.ui.replay.notes import ask_if_followed, show_lesson
from journal.ui.replay.wording import tally
from journal.ui.words import signed

_NEW = "new-lesson"
_MARKS = {True: ("✓", "followed"), False: ("–", "not this time"), None: ("?", "not said")}
_MARKS_SHOWN, _ASK_DAYS, _FEW_DAYS = 20, 7, 10


def show_lessons(today: dt.date) -> None:
    journal = session.journal()
    records = following.track_records(journal, today)
    in_use = [record for record in records if not record.lesson.retired_on]
    heading("Your lessons", "policy updates")
    if not in_use:
        notice(
            "A lesson is a small plan: when this happens, I will do that. End a replay with one, or write one below. "
            "It appears on Today when its situation comes up."
        )
    for record in sorted(in_use, key=lambda record: not record.wants_a_look(today)):
        with st.container(border=True):
            _show_in_use(record, today)
    with lesson_form.drawer("Write a lesson", _NEW):
        lesson_form.draw(_NEW)
        st.button("Add lesson", type="primary", on_click=attempt, args=(_store, _NEW, None, today))
    if retired := [record for record in records if record.lesson.retired_on]:
        with st.expander(f"Retired lessons ({len(retired)})"):
            for record in retired:
                _show_retired(record, today)


def _show_in_use(record: TrackRecord, today: dt.date) -> None:
    lesson, topic = record.lesson, f"reword-{record.lesson.id}"
    if lesson_form.is_open(topic) or answers.has_draft(session.journal(), topic):
        lesson_form.draw(topic, saved=lesson)
        say("New words keep its record. Changing either of the other two starts a new one.", quiet=True)
        with st.container(horizontal=True):
            args = (_store, topic, lesson, today)
            st.button("Save changes", type="primary", key=f"save-{topic}", on_click=attempt, args=args)
            st.button("Cancel", key=f"cancel-{topic}", on_click=lesson_form.clear, args=(topic,))
        return
    show_lesson(lesson)
    _show_record(record)
    _ask_about_lately(record, today)
    if record.wants_a_look(today):
        notice("Is it still worth having?", "It has had a fair trial.")
    with st.container(horizontal=True):
        st.button("Keep", key=f"keep-{lesson.id}", on_click=_keep, args=(lesson, today))
        st.button("Reword", key=topic, on_click=lesson_form.begin, args=(topic,))
        st.button("Retire", key=f"retire-{lesson.id}", on_click=attempt, args=(lessons.retire, lesson, today))


def _ask_about_lately(record: TrackRecord, today: dt.date) -> None:
    """Ask about the latest day that is still open, or else let the latest answer be corrected."""
    lately = [chance for chance in record.chances if (today - chance.day).days < _ASK_DAYS]
    if unsaid := [chance.day for chance in lately if chance.followed is None]:
        say(f"{day_name(unsaid[-1], today)}: did you follow it?", quiet=True)
        ask_if_followed(record.lesson, unsaid[-1])
    elif lately:
        day, followed = lately[-1].day, lately[-1].followed
        with st.container(horizontal=True, vertical_alignment="center"):
            say(f"{day_name(day, today)}: {_MARKS[followed][1]}.", quiet=True)
            args = (lessons.check, record.lesson, day, not followed)
            st.button("Change", type="tertiary", key=f"change-{record.lesson.id}", on_click=attempt, args=args)


def _show_record(record: TrackRecord) -> None:
    marks = "".join(
        f'<li class="{"followed" if chance.followed else ""}" title="{short_day(chance.day)}: {name}">'
        f'<span role="img" aria-label="{short_day(chance.day)}: {name}">{mark}</span></li>'
        for chance in record.chances[-_MARKS_SHOWN:]
        for mark, name in [_MARKS[chance.followed]]
    )
    days = [
        f"Days when you {did} averaged {signed(reward)}."
        for did, reward in (("did", record.reward(True)), ("didn't", record.reward(False)))
        if reward is not None
    ]
    doubt = ""
    if len(days) == 2:
        few = min(record.times(True), record.times(False)) < _FEW_DAYS
        doubt = (
            " With so few days, a gap could well be chance."
            if few
            else " Easier days may also be easier to follow it on."
        )
    st.html(
        '<div class="track">'
        + (f"<ol>{marks}</ol>" if marks else "")
        + f"<p>{escape(' '.join([tally(record), *days]))}</p>"
        + f'<p class="quiet">Since {short_day(record.lesson.day)}.{doubt}</p></div>'
    )


def _show_retired(record: TrackRecord, today: dt.date) -> None:
    lesson = record.lesson
    show_lesson(lesson)
    _show_record(record)
    with st.container(horizontal=True):
        st.button("Take it up again", key=f"keep-{lesson.id}", on_click=_keep, args=(lesson, today))
        with st.popover("Delete", type="tertiary", key=f"ask-{lesson.id}"):
            args = (lessons.delete, lesson)
            st.button("Delete this lesson for good", key=f"delete-{lesson.id}", on_click=attempt, args=args)


def _keep(lesson: Lesson, today: dt.date) -> None:
    if attempt(lessons.keep, lesson, today):
        st.toast("Kept.")


def _store(journal: Journal, topic: str, old: Lesson | None, today: dt.date) -> None:
    if not lesson_form.is_open(topic):
        return
    new = lesson_form.read(topic, today)
    if new is None:
        raise InvalidInputError("Choose when the lesson applies, and write what you will do.")
    if old:
        lessons.reword(journal, old, new, today)
    else:
        lessons.add(journal, new)
    lesson_form.clear(topic)

"""Asking what a file does not settle, and letting people change how it is read."""

from dataclasses import replace
from typing import Any, get_args

import streamlit as st

from journal.importers.parsed import ParsedFile
from journal.importers.questions import Answers, Question, Role
from journal.model.transfer import Mood
from journal.ui.parts import heading, notice, say
from journal.ui.transfer.upload import Upload
from journal.ui.words import FACES, literal, signed

_HALF_STEPS = [step / 2 for step in range(-4, 5)]
_NO_RATING = "None of them"
_ROLES = {
    "date": "The date",
    "time": "The time of day",
    "rating": "How it was",
    "state": "How I showed up, from −2 to +2",
    "note": "Part of the note",
    "list": "A list of habits",
    "habit": "A habit: ticks or amounts",
    "ignore": "Leave it out",
}
_EITHER = {"day_first": ("Day first", "Month first"), "decimal_comma": ("A comma", "A point")}
_ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "gb18030": "Simplified Chinese",
    "big5": "Traditional Chinese",
    "cp932": "Japanese",
    "cp949": "Korean",
    "mac-roman": "Old Mac",
}


def ask(upload: Upload, parsed: ParsedFile) -> None:
    """The questions that are still open."""
    with st.form(f"questions-{upload.id}-{upload.readings}"):
        heading("Before it comes in", level=3)
        if any(question.topic == "mood" for question in parsed.questions):
            say("These moods are your own, so only you know what each is worth.", quiet=True)
        answers = upload.answers
        for question in parsed.questions:
            answers = _answer(question, answers)
        if st.form_submit_button("Continue", type="primary", width="stretch"):
            _apply(upload, answers)
            notice("Choose an answer to go on.")


def adjust(upload: Upload, parsed: ParsedFile) -> None:
    """All that can be said about a file that has been read. Changes apply at once, so none is missed by the import."""
    panel = st.expander("Change how it is read", key=f"adjust-{upload.id}", on_change="rerun")
    if not panel.open:
        return
    with panel:
        answers = upload.answers
        asked = [question for question in upload.asked.values() if question.topic not in ("mood", "date", "rating")]
        if parsed.mood_names:
            answers = _moods(answers, parsed)
        elif "rating" in parsed.columns.values() and ("scale", "") not in upload.asked:
            asked.append(Question("scale", "The scale of the ratings, if it was misread"))
        for question in asked:
            answers = _answer(question, answers)
        answers = _columns(answers, parsed)
        if parsed.guessed_encoding:
            answers = _encoding(answers)
        separate = st.checkbox("This is another journal, not a later export of one that I imported", answers.separate)
        _apply(upload, replace(answers, separate=separate))


def _apply(upload: Upload, answers: Answers) -> None:
    if answers != upload.answers:
        upload.answers = answers
        st.rerun()


def _answer(question: Question, answers: Answers) -> Answers:
    """Draw a question, and return the answers with whatever its widgets hold."""
    label = literal(question.text)
    match question.topic:
        case "mood":
            reward = st.pills(label, _HALF_STEPS, format_func=_reward_label, key=f"mood-scale-{question.subject}")
            return answers if reward is None else _with_mood(answers, Mood(question.subject, reward))
        case "date" | "rating":
            options = [*question.options, *([_NO_RATING] if question.topic == "rating" else [])]
            if (name := st.pills(label, options, format_func=literal)) in question.options:
                return replace(answers, columns={**answers.columns, str(name): question.topic})
            return replace(answers, unrated=name == _NO_RATING) if question.topic == "rating" else answers
        case "scale":
            return _scale(question, answers)
        case "sheet":
            sheet = st.selectbox(label, question.options, _place(question.options, answers.sheet))
            return answers if sheet == answers.sheet else Answers(sheet=sheet)
    yes, no = _EITHER[question.topic]
    chosen = st.radio(label, (yes, no), _place((True, False), getattr(answers, question.topic)), horizontal=True)
    change: dict[str, Any] = {question.topic: None if chosen is None else chosen == yes}
    return replace(answers, **change)


def _place(options: tuple[object, ...], value: object) -> int | None:
    return options.index(value) if value in options else None


def _reward_label(reward: float) -> str:
    return f"{FACES[int(reward)]} {signed(reward, 0)}" if reward in FACES else signed(reward)


def _with_mood(answers: Answers, mood: Mood) -> Answers:
    others = (given for given in answers.moods if given.name != mood.name)
    return answers if mood in answers.moods else replace(answers, moods=(*others, mood))


def _moods(answers: Answers, parsed: ParsedFile) -> Answers:
    """A box for each mood, the most used first, so that none moves when its reward changes."""
    rewards = dict(rating for rating, _ in parsed.ratings.most_common())
    with st.container(horizontal=True):
        for name, now in rewards.items():
            options = sorted({*_HALF_STEPS, now}, reverse=True)
            reward = st.selectbox(
                literal(name),
                options,
                options.index(now),
                _reward_label,
                f"mood-{name}-{now}",
                width=140,
                filter_mode=None,
            )
            answers = answers if reward == now else _with_mood(answers, Mood(name, reward))
    return answers


def _scale(question: Question, answers: Answers) -> Answers:
    st.markdown(f":small[{literal(question.text)}]")
    with st.container(horizontal=True):
        worst, best = (
            st.number_input(label, value=value, step=1.0, format="%g")
            for label, value in zip(("Worst", "Best"), answers.scale or (None, None), strict=True)
        )
    return answers if worst is None or best is None else replace(answers, scale=(worst, best))


def _columns(answers: Answers, parsed: ParsedFile) -> Answers:
    roles: tuple[Role, ...] = get_args(Role)
    now = {name: answers.columns.get(name, role) for name, role in parsed.columns.items()}
    chosen = {
        name: st.selectbox(f"The column {literal(name)}", roles, roles.index(role), format_func=_ROLES.__getitem__)
        for name, role in now.items()
    }
    if chosen == now:
        return answers
    rating, before = ([name for name, role in columns.items() if role == "rating"] for columns in (chosen, now))
    return replace(answers, columns=chosen, unrated=not rating, scale=answers.scale if rating == before else None)


def _encoding(answers: Answers) -> Answers:
    place = _place(tuple(_ENCODINGS), answers.encoding)
    chosen = st.selectbox("Letters", _ENCODINGS, place, _ENCODINGS.__getitem__, placeholder="As detected")
    # Other letters give the columns other names.
    return answers if chosen == answers.encoding else replace(answers, encoding=chosen, columns={})

"""Asking what a file does not settle, and letting people change how it is read."""

from dataclasses import replace
from typing import Any, get_args

import streamlit as st

from journal.importers.parsed import ParsedFile
from journal.importers.questions import Answers, Question, Role
from journal.model.transfer import Mood
from journal.ui.parts import heading, say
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
            say("These moods are your own, so only you know how rewarding each one is.", quiet=True)
        answers = upload.answers
        for question in parsed.questions:
            answers = _answer(question, answers, parsed)
        _submit("Continue", upload, answers, primary=True)


def adjust(upload: Upload, parsed: ParsedFile) -> None:
    """Everything that can be said about a file that has been read."""
    panel = st.expander("Change how it is read", key=f"adjust-{upload.id}", on_change="rerun")
    if not panel.open:
        return
    with panel, st.form(f"adjust-{upload.id}-{upload.readings}", border=False):
        answers = upload.answers
        asked = [question for question in upload.asked.values() if question.topic not in ("mood", "date", "rating")]
        if parsed.mood_names:
            asked += [Question("mood", name, name) for name, _ in sorted(parsed.ratings, key=lambda one: -one[1])]
        elif "rating" in parsed.columns.values() and ("scale", "") not in upload.asked:
            asked.append(Question("scale", "The scale of the ratings, if it was misread"))
        for question in asked:
            answers = _answer(question, answers, parsed)
        answers = _columns(answers, parsed)
        if parsed.guessed_encoding:
            chosen = st.selectbox("Letters", _ENCODINGS, None, format_func=_ENCODINGS.__getitem__, placeholder="As now")
            answers = replace(answers, encoding=chosen or answers.encoding)
        separate = st.checkbox("This is another journal, not a later export of one that I imported", answers.separate)
        _submit("Read it again", upload, replace(answers, separate=separate))


def _submit(label: str, upload: Upload, answers: Answers, primary: bool = False) -> None:
    if st.form_submit_button(label, type="primary" if primary else "secondary") and answers != upload.answers:
        upload.answers = answers
        st.rerun()


def _answer(question: Question, answers: Answers, parsed: ParsedFile) -> Answers:
    """Draw a question, and return the answers with whatever its widgets hold."""
    label = literal(question.text)
    match question.topic:
        case "mood":
            return _mood(question, answers, parsed)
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


def _mood(question: Question, answers: Answers, parsed: ParsedFile) -> Answers:
    now = next((reward for name, reward in parsed.ratings if name == question.subject), None)
    reward = st.pills(
        literal(question.text),
        sorted({*_HALF_STEPS, *([] if now is None else [now])}),
        default=now,
        format_func=lambda reward: f"{FACES[int(reward)]} {signed(reward, 0)}" if reward in FACES else signed(reward),
        key=f"mood-{question.subject}-{now}",
    )
    if reward is None or reward == now:
        return answers
    return replace(answers, moods=(*answers.moods, Mood(question.subject, reward)))


def _scale(question: Question, answers: Answers) -> Answers:
    say(question.text)
    with st.container(horizontal=True):
        worst, best = (
            st.number_input(label, value=value, step=1.0, format="%g")
            for label, value in zip(("Worst", "Best"), answers.scale or (None, None), strict=True)
        )
    return answers if worst is None or best is None else replace(answers, scale=(worst, best))


def _columns(answers: Answers, parsed: ParsedFile) -> Answers:
    roles: tuple[Role, ...] = get_args(Role)
    chosen = {
        name: st.selectbox(f"The column {literal(name)}", roles, roles.index(role), format_func=_ROLES.__getitem__)
        for name, role in parsed.columns.items()
    }
    if chosen == parsed.columns:
        return replace(answers, columns=chosen) if answers.columns and chosen else answers
    rating = [[name for name, role in columns.items() if role == "rating"] for columns in (chosen, parsed.columns)]
    return replace(
        answers, columns=chosen, unrated=not rating[0], scale=answers.scale if rating[0] == rating[1] else None
    )

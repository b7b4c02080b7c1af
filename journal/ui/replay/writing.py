"""A reflection or a review's writing, shown and edited in place."""

from html import escape

import streamlit as st

from journal.model.replay import Reflection
from journal.services.replay import answers
from journal.services.replay.answers import Writing
from journal.ui import drafts, session
from journal.ui.parts import attempt


def show_writing(written: Writing, caption: str) -> None:
    if isinstance(written, Reflection):
        # Naming the episode lets the draft be deleted with it.
        noun, topic = "reflection", f"rewrite-{written.id}-{written.episode}"
    else:
        noun, topic = "review", f"rewrite-{written.id}"
    if st.session_state.get(f"editing-{topic}") or answers.has_draft(session.journal(), topic):
        st.session_state[f"editing-{topic}"] = True
        _edit(written, topic, noun)
        return
    with st.container(horizontal=True, wrap=False, key=f"writing-{written.id}"):
        st.html(_quote(written.text, caption))
        st.button(
            f"Edit {noun}",
            icon=":material/edit:",
            type="tertiary",
            key=f"edit-{written.id}",
            on_click=st.session_state.update,
            args=({f"editing-{topic}": True},),
        )


def _quote(text: str, caption: str) -> str:
    """Someone's own words under a quiet caption, in HTML."""
    return (
        f'<div class="written"><p class="quiet said" dir="auto">{escape(caption)}</p>'
        f'<p class="said words" dir="auto">{escape(text)}</p></div>'
    )


def _edit(written: Writing, topic: str, noun: str) -> None:
    drafts.text_box(f"Your {noun}", topic, written.text)
    with st.container(horizontal=True):
        st.button("Save changes", type="primary", key=f"save-{topic}", on_click=_save, args=(written, topic))
        st.button("Cancel", key=f"cancel-{topic}", on_click=_close, args=(topic,))
        with st.popover("Delete", type="tertiary", key=f"ask-{topic}"):
            st.button(f"Delete this {noun} for good", key=f"delete-{topic}", on_click=_delete, args=(written, topic))


def _save(written: Writing, topic: str) -> None:
    if st.session_state.get(f"editing-{topic}") and attempt(answers.rewrite, written, drafts.typed_text(topic)):
        _close(topic)


def _delete(written: Writing, topic: str) -> None:
    if attempt(answers.delete, written):
        _close(topic)


def _close(topic: str) -> None:
    st.session_state.pop(f"editing-{topic}", None)  # first, so that a second tap finds nothing to save
    drafts.finish(topic)

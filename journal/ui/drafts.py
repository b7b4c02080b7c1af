"""Text boxes that never lose what is typed in them.

assets/drafts.js copies each keystroke to the browser's storage and on to the server. It finds a box, and learns its
journal, topic and id, from the widget's key.
"""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import streamlit as st

from journal.errors import StorageError
from journal.model.episode import new_id
from journal.model.journal import Journal
from journal.services import drafts, lock
from journal.ui import session
from journal.ui.parts import attempt, say

_courier = st.components.v2.component("drafts", js=(Path(__file__).parent / "assets/drafts.js").read_text("utf-8"))


@dataclass(frozen=True)
class _Box:
    topic: str
    id: str
    seed: str  # the text that it started with

    @property
    def key(self) -> str:
        return f"draft_{session.journal().tag}_{self.topic}_{self.id}"


def watch_typing() -> None:
    """Start the browser's half. The shell does this once, for all pages."""
    journal = session.journal()
    # A tuple, because Streamlit would load pandas to see whether a list is a table.
    data = {"journal": journal.tag, "keys": tuple(lock.draft_keys(journal)), "encrypted": bool(journal.key)}
    _courier(key="courier", data=data, on_recovered_change=lambda: None)


def text_box(label: str, topic: str, saved: str = "", **options: Any) -> str:
    """A text area that comes back with its unsaved text. Call `finish` once that text is saved or given up.

    The topic, in letters, digits and dashes, says what is being written. It includes the id of any record that the
    text is about, so that deleting the record deletes the draft. `saved` is the text so far, when editing.
    """
    box: _Box | None = st.session_state.get(f"box-{topic}")
    if box is None or box.key not in st.session_state:
        box = _Box(topic, new_id(), saved)
    others, typed = drafts.look(session.journal(), topic, box.id)
    others = {other: text for other, text in others.items() if text.strip() and text != saved}
    if others and not typed and st.session_state.get(box.key, box.seed) == saved:
        newest, box_id = next(iter(others)), new_id()
        with suppress(StorageError):  # on a full disk it is shown below the box instead
            box = _Box(topic, box_id, drafts.take_over(session.journal(), newest, box_id) or saved)
            del others[newest]
    st.session_state[f"box-{topic}"] = box
    text = st.text_area(label, box.seed, key=box.key, **{"on_change": "ignore", "height": "content", **options})
    if saved and box.seed != saved:
        say(f"Above is text that you had not saved. The saved version is:\n{saved}", quiet=True)
    for other, other_text in others.items():
        _offer(box, other, other_text)
    return text or ""


def typed_text(topic: str) -> str:
    """What a box holds now, for a callback. After `finish`, as in the second half of a double tap, it is empty."""
    box: _Box | None = st.session_state.get(f"box-{topic}")
    return str(st.session_state.get(box.key, box.seed)) if box else ""


def finish(topic: str) -> None:
    """Drop the draft. The box starts afresh when it is next drawn."""
    if box := st.session_state.pop(f"box-{topic}", None):
        with suppress(StorageError):  # at worst the saved text is offered again
            drafts.close(session.journal(), box.id, topic)


def _offer(box: _Box, other: str, text: str) -> None:
    with st.container(border=True):
        say(f"Unsaved text from another tab:\n{text}", quiet=True)
        with st.container(horizontal=True):
            st.button("Add it here", key=f"add-{other}", on_click=attempt, args=(_append, box, other, text))
            st.button("Discard it", key=f"drop-{other}", on_click=attempt, args=(drafts.discard, other))


def _append(journal: Journal, box: _Box, other: str, text: str) -> None:
    joined = _Box(box.topic, new_id(), f"{typed_text(box.topic)}\n\n{text}".strip())
    drafts.write(journal, joined.id, joined.topic, 0, joined.seed)
    drafts.discard(journal, other)
    finish(box.topic)

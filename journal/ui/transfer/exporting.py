"""The Export tab."""

import io
import mimetypes
from functools import partial

import streamlit as st

from journal.model.episode import FIRST_DAY, LAST_DAY, Selection
from journal.model.wording import counted
from journal.services import episodes
from journal.services.exporting import formats
from journal.services.exporting.contents import Request
from journal.ui import session
from journal.ui.parts import notice, problems, say


def show_export() -> None:
    journal = session.journal()
    span = episodes.span(journal)
    with problems():
        days = Selection()
        if span and st.toggle("Only some days", key="export-some"):
            with st.container(horizontal=True):
                first, last = (
                    st.date_input(label, day, FIRST_DAY, LAST_DAY, format="YYYY-MM-DD")
                    for label, day in zip(("From", "To"), span, strict=True)
                )
            days = formats.between(first, last)
        held = counted(episodes.count(journal, days), "episode")
        say(f"{held}. The archive and JSON import back in full. No export is locked by a passphrase.", quiet=True)
        for name in formats.FORMATS:
            _offer(name, Request(journal, days))


def _offer(name: str, request: Request) -> None:
    chosen = formats.FORMATS[name]
    with st.container(key=f"export-{name}", horizontal=True, vertical_alignment="center", wrap=False):
        st.download_button(
            chosen.title,
            partial(_exported, name, request),
            chosen.file,
            mimetypes.guess_type(chosen.file)[0],
            icon=":material/download:",
            type="primary" if name == "archive" else "secondary",
            on_click="ignore",
            width=156,
        )
        say(chosen.about, quiet=True)
    if warning := formats.photos_left_out(name, request):
        notice(warning)


def _exported(name: str, request: Request) -> bytes:
    out = io.BytesIO()
    formats.FORMATS[name].write(request, out)
    return out.getvalue()

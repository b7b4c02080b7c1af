"""Drawing a page that rests on the learner, without keeping it waiting for a refit."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from journal.services import learning
from journal.ui import session


@contextmanager
def while_learning() -> Iterator[None]:
    """After a save, draw the page from the fit before it and say so; then draw it again from the new one."""
    journal, status = session.journal(), st.container(key="learner-status")
    if earlier := learning.outdated(journal):
        status.html('<p class="updating" role="status">Updating these figures…</p>')
        with learning.making_do(earlier):
            yield
        learning.learn(journal)
        st.rerun()
    with status, st.spinner("Learning from your journal…", show_time=True):
        learning.learn(journal)
    yield

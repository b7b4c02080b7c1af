"""What is shown while the learner works."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

import streamlit as st

from journal.model.progress import Progress
from journal.services import history
from journal.services import learning as learner
from journal.ui import reruns, session


def learning() -> AbstractContextManager[object]:
    """A spinner, if one fit takes a moment."""
    return st.spinner("Learning from your journal…", show_time=True)


@contextmanager
def updating() -> Iterator[None]:
    """Draw a page whose figures all come from `learn`, without keeping it waiting for a refit.

    After a save it is drawn from the fit before that, and says so. Then it is drawn again from the new one.
    """
    journal, status = session.journal(), st.container(key="learner-status")
    if (earlier := learner.at_hand(journal)) and not history.is_current(journal, earlier.history):
        status.html('<p class="updating" role="status">Updating these figures…</p>')
        with learner.making_do(earlier):
            yield
        learner.learn(journal)
        reruns.again()
    with status, learning():
        learner.learn(journal)
    yield


@contextmanager
def progress() -> Iterator[Progress]:
    """A bar for several fits. It appears once some progress is reported, and goes when the work is done."""
    place = st.empty()
    yield place.progress
    place.empty()

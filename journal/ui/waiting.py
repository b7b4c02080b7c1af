"""What is shown while the learner works."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

import streamlit as st


def learning() -> AbstractContextManager[object]:
    """A spinner, if one fit takes a moment."""
    return st.spinner("Learning from your journal…")


@contextmanager
def progress(text: str) -> Iterator[Callable[[float], object]]:
    """A bar for several fits. It appears once some progress is reported, and goes when the work is done."""
    place = st.empty()
    yield lambda share: place.progress(share, text)
    place.empty()

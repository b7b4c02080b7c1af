"""Small pieces that every page uses. Each takes plain text, so users' words are safe in them."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from html import escape
from typing import Any, TypeVar

import streamlit as st

from journal.errors import JournalError
from journal.model.episode import new_id
from journal.ui import session
from journal.ui.words import FACES, REWARDS, literal

Value = TypeVar("Value")


def heading(title: str, term: str = "", level: int = 2) -> None:
    """A heading in plain words, with the reinforcement-learning term beside it."""
    beside = f' <span class="term">{escape(term)}</span>' if term else ""
    st.html(f'<h{level} class="heading">{escape(title)}{beside}</h{level}>')


def title(text: str, lead: str = "") -> None:
    """The top of a page."""
    st.html(f'<h1 class="heading">{escape(text)}</h1>' + (f'<p class="quiet">{escape(lead)}</p>' if lead else ""))


def say(text: str, *, quiet: bool = False) -> None:
    """A paragraph exactly as given, line breaks included."""
    st.html(f'<p class="said{" quiet" if quiet else ""}" dir="auto">{escape(text)}</p>')


def notice(text: str, lead: str = "") -> None:
    """A calm panel, for a finding or for what a part still needs."""
    strong = f"<strong>{escape(lead)}</strong> " if lead else ""
    st.html(f'<p class="notice said" role="status">{strong}{escape(text)}</p>')


def faces(label: str, key: str, default: int | None = None, **options: Any) -> int | None:
    """Five large faces, for a reward from -2 to +2."""
    with st.container(key=f"faces-{key}"):
        chosen: int | None = st.pills(
            label,
            list(FACES),
            default=default,
            format_func=lambda rating: f"{FACES[rating]} {REWARDS[rating]}",
            key=key,
            width="stretch",
            **options,
        )
    return chosen


def follow(key: str, saved: Value) -> Value:
    """Make a widget show what is saved, which may have changed elsewhere. Give it the result as its default too.

    A value put in the session state is sent only once. A widget whose code is still loading then would start at its
    default, and report that as a choice.
    """
    if st.session_state.get(key, saved) != saved:
        st.session_state[key] = saved
    return saved


def tabs(key: str, views: Mapping[str, Callable[..., None]], *arguments: object, kept: bool = False) -> None:
    """Draw only the tab that is open, with these arguments. If `kept`, the address and the session remember it."""
    drawn = st.tabs(list(views), key=key, on_change="rerun", bind="query-params" if kept else None)
    for tab, view in zip(drawn, views.values(), strict=True):
        if tab.open:
            with tab:
                view(*arguments)


def show_problem(error: JournalError | str) -> None:
    st.error(literal(str(error)), icon=":material/error:")


def attempt(change: Callable[..., object], *arguments: object, **options: object) -> Any:
    """Make a change to the journal from a callback. A failure is shown, and the page is still drawn.

    It returns whether the change was made, typed as Any so that it can itself be a widget's callback.
    """
    try:
        change(session.journal(), *arguments, **options)
    except JournalError as error:
        st.toast(literal(str(error)), icon=":material/error:", duration="long")
        return False
    return True


@contextmanager
def problems() -> Iterator[None]:
    """Show an error that a person can act on right here, and carry on drawing the page."""
    try:
        yield
    except JournalError as error:
        show_problem(error)


def scroll_up() -> None:
    """Bring the top of the page into view, once."""
    script = "document.querySelector('[data-testid=stMain]').scrollTo(0, 0)"
    with st.container(key="scroll-up"):
        st.html(f"<script>{script} // {new_id()}</script>", unsafe_allow_javascript=True)

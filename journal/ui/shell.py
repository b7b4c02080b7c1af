"""The frame around every page: navigation, style and the last resort for errors."""

from pathlib import Path

import streamlit as st

from journal.errors import JournalError, UnusableJournalError
from journal.services.access import require_usable
from journal.ui import drafts, reruns, session
from journal.ui.parts import show_problem
from journal.ui.vault import guard

_SHEETS = sorted((Path(__file__).parent / "assets").glob("*.css"))
_STYLE = f"<style>{''.join(sheet.read_text('utf-8') for sheet in _SHEETS)}</style>"
DAILY = {"today": "edit_square", "journal": "book_2", "habits": "insights", "replay": "replay", "explore": "explore"}
MORE = {"patterns": "interests", "data": "database", "settings": "tune", "guide": "school"}


def run() -> None:
    """Draw the page that the address names."""
    reruns.begin()
    st.set_page_config(page_icon="🌗")
    pages = {
        name: st.Page(f"pages/{name}.py", title=name.title(), icon=f":material/{icon}:", default=name == "today")
        for name, icon in (DAILY | MORE).items()
    }
    page = st.navigation(list(pages.values()), position="hidden")
    st.set_page_config(page_title=f"{page.title} · Hindsight")
    st.html(_STYLE)
    with st.container(key="nav", horizontal=True, wrap=False, gap=None):
        for name in DAILY:
            st.page_link(pages[name])
        # A new key for each page closes the menu behind you.
        key = f"more-{'here-' * (page.url_path in MORE)}{page.title}"
        with st.popover("More", icon=":material/more_horiz:", type="tertiary", key=key):
            for name in MORE:
                st.page_link(pages[name])
            guard.lock_now_item()
    drafts.watch_typing()
    guard.keep_watch()
    if session.journal().demo:
        _demo_banner()
    try:
        require_usable(session.journal())
        page.run()
    except UnusableJournalError as error:
        from journal.ui.vault import recovery

        recovery.show(error)
    reruns.end()


def _demo_banner() -> None:
    with st.container(key="demo-banner", horizontal=True, vertical_alignment="center"):
        st.html("<p><strong>Demo.</strong> A simulated year. Nothing is kept.</p>")
        if not session.only_demo():
            st.button("Leave the demo", on_click=session.show_demo, args=(False,))


def show_failure(error: Exception) -> bool:
    """Show a sentence in place of a traceback."""
    if isinstance(error, JournalError):
        show_problem(error)
    else:
        show_problem("Something went wrong on this page. Your journal is unharmed, and reloading may help.")
    return True

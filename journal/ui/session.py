"""Which journal this browser tab shows, and what day it is there."""

import datetime as dt
import os

import streamlit as st

from journal import clock
from journal.model.journal import Journal
from journal.services import demo, settings
from journal.services.access import real_journal


def only_demo() -> bool:
    return bool(os.environ.get(demo.ONLY_DEMO))


def journal() -> Journal:
    return demo.journal() if only_demo() or st.session_state.get("demo") else real_journal()


def show_demo(shown: bool) -> None:
    """Switch this tab to the demo or back. Nothing half entered in one journal carries over to the other."""
    st.session_state.clear()
    st.session_state["demo"] = shown


def now() -> dt.datetime:
    """The time in the browser's zone."""
    return clock.local_now(st.context.timezone)


def today() -> dt.date:
    return settings.today(journal(), st.context.timezone)

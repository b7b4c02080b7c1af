"""The Today page: logging first."""

import sys
import time

import streamlit as st

from journal.ui import session
from journal.ui.editor import just_saved, log_episode
from journal.ui.parts import title
from journal.ui.today.saved import confirm, offer_merges
from journal.ui.today.welcome import is_first_run, show_welcome
from journal.ui.words import day_name

HEAD_START_SECONDS = 0.5

if is_first_run():
    show_welcome()
else:
    today, saved = session.today(), just_saved()
    title(day_name(today).removesuffix(f" {today.year}"))
    with (above_form := st.container(key="confirmation")):  # there even when empty, so that the form keeps its place
        confirmation = st.empty()
        if saved:
            confirm(confirmation, saved, today)
            offer_merges(saved)
    log_episode(today)

    # The rest loads numpy and scipy, which would hold the server up just as the browser fetches the form's code.
    if "journal.ui.today.below" not in sys.modules:
        time.sleep(HEAD_START_SECONDS)
    from journal.ui.today.below import show_the_rest

    show_the_rest(today, saved, above_form, confirmation)

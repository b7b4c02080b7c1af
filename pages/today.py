"""The Today page: logging first."""

import streamlit as st

from journal.model.episode import Selection
from journal.services import episodes
from journal.ui import session
from journal.ui.editor import just_saved, log_episode
from journal.ui.parts import heading, title
from journal.ui.timeline import show_timeline
from journal.ui.today.saved import add_surprise, confirm, offer_merges
from journal.ui.today.targets import show_targets
from journal.ui.today.welcome import is_first_run, show_welcome
from journal.ui.words import day_name

if is_first_run():
    show_welcome()
else:
    today = session.today()
    title(day_name(today).removesuffix(f" {today.year}"))
    saved = just_saved()
    with st.container(key="confirmation"):  # always there, so that the form below keeps its place
        confirmation = st.empty()
        if saved:
            confirm(confirmation, saved, today)
            offer_merges(saved)
    log_episode(today)
    logged = episodes.find(session.journal(), Selection(days=(today,)))
    if logged:
        heading("Logged today")
    show_timeline(logged, today)
    note_slot = st.container()
    show_targets(today)
    # Everything that needs the learner comes last, so that logging never waits for it.
    if saved:
        add_surprise(confirmation, saved, today)

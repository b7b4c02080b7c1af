"""The Today page: logging first."""

import streamlit as st

from journal.model.episode import Selection
from journal.services import episodes
from journal.ui import session
from journal.ui.editor import just_saved, log_episode
from journal.ui.explore.notes import meter_line
from journal.ui.parts import heading, title
from journal.ui.timeline import show_timeline
from journal.ui.today.note import show_note
from journal.ui.today.saved import add_surprise, confirm, offer_merges
from journal.ui.today.targets import show_targets
from journal.ui.today.welcome import is_first_run, show_welcome
from journal.ui.words import day_name

if is_first_run():
    show_welcome()
else:
    today, saved = session.today(), just_saved()
    title(day_name(today).removesuffix(f" {today.year}"))
    above_form = st.container(key="confirmation")  # there even when empty, so that the form keeps its place
    if saved:
        with above_form:
            confirmation = st.empty()
            confirm(confirmation, saved, today)
            offer_merges(saved)
    log_episode(today)
    below_form = st.container(key="below-form")
    logged = episodes.find(session.journal(), Selection(days=(today,)))[::-1]
    if logged:
        heading("Logged today")
    show_timeline(logged, today)
    show_targets(today)

    # What may need the learner comes last, so that logging never waits for it.
    if saved:
        add_surprise(confirmation, saved, today)
    with above_form if saved else below_form:
        show_note(today)
    with below_form:
        meter_line(today)

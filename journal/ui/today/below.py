"""All of Today that can wait until the form is there."""

import datetime as dt
import time

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from journal.model.episode import Episode, Selection
from journal.services import episodes
from journal.ui import session
from journal.ui.explore.notes import meter_line
from journal.ui.parts import heading
from journal.ui.timeline import show_timeline
from journal.ui.today.note import show_note
from journal.ui.today.saved import add_surprise
from journal.ui.today.targets import show_targets

_DRAWING_SECONDS = 0.08  # a refit that began at once would hold up the sending of the page


def show_the_rest(
    today: dt.date, saved: Episode | None, above_form: DeltaGenerator, confirmation: DeltaGenerator
) -> None:
    below_form = st.container(key="below-form")
    logged = episodes.find(session.journal(), Selection(days=(today,)))[::-1]
    if logged:
        heading("Logged today")
    show_timeline(logged, today)
    show_targets(today)

    # What needs the learner comes last, and fills places that were kept for it.
    if saved:
        time.sleep(_DRAWING_SECONDS)
        add_surprise(confirmation, saved, today)
    with above_form if saved else below_form:
        show_note(today)
    with below_form:
        meter_line(today)

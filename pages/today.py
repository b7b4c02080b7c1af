"""The Today page: logging first."""

import streamlit as st

from journal.model.episode import Selection
from journal.model.wording import day_name
from journal.services import episodes, groundwork
from journal.ui import session
from journal.ui.editor import just_saved
from journal.ui.parts import heading, title
from journal.ui.timeline import show_timeline
from journal.ui.today import learned
from journal.ui.today.logging import show_form
from journal.ui.today.saved import work_out_surprise
from journal.ui.today.targets import show_targets
from journal.ui.today.welcome import is_first_run, show_welcome

if is_first_run():
    show_welcome()
    st.stop()

journal, today, saved = session.journal(), session.today(), just_saved()
is_learned = groundwork.is_done(journal, today)
if saved and is_learned:
    work_out_surprise(saved)

title(day_name(today).removesuffix(f" {today.year}"))
# These are there even when empty, so that the form keeps its place.
confirmation, above_form = st.container(key="confirmation"), st.container(key="above-form")
show_form(confirmation)
below_form = st.container(key="below-form")

logged = episodes.find(journal, Selection(days=(today,)))[::-1]
if logged:
    heading("Logged today")
show_timeline(logged, today)
show_targets(today)
(learned.show if is_learned else learned.wait)(today, above_form if saved else below_form, below_form)

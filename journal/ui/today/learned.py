"""The parts of Today that rest on the learner, which is loaded only once the form is there."""

import datetime as dt

from streamlit.delta_generator import DeltaGenerator

from journal.services import groundwork
from journal.ui import reruns, session

# Loading the learner holds the server up, so the first time it waits until the browser has fetched the form's code.
_FIRST_POLL_SECONDS, _POLL_SECONDS = 0.4, 0.1


def show(today: dt.date, for_note: DeltaGenerator, for_meter: DeltaGenerator) -> None:
    from journal.ui.explore.notes import meter_line
    from journal.ui.today.note import show_note

    with for_note:
        show_note(today)
    with for_meter:
        meter_line(today)


def wait(today: dt.date, for_note: DeltaGenerator, for_meter: DeltaGenerator) -> None:
    """Say that the learner is at work, and draw the page again when it is done."""
    journal = session.journal()
    if has_run := groundwork.has_run(journal):
        with for_note:
            _keep_note(today)
    for_meter.html('<p class="quiet learning">Learning from your journal…</p>')
    seconds = _POLL_SECONDS if has_run else _FIRST_POLL_SECONDS
    reruns.again_when(lambda: groundwork.is_done(session.journal(), today, start=True), seconds)


def _keep_note(today: dt.date) -> None:
    """Go by the last fit meanwhile, or the page would jump after every star."""
    from journal.services import learning
    from journal.ui.today.note import show_note

    if earlier := learning.at_hand(session.journal()):
        with learning.making_do(earlier):
            show_note(today)

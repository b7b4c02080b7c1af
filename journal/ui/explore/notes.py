"""What Today shows of exploring. The learner is loaded only by those that need it, and only once they are called."""

import datetime as dt
from collections.abc import Callable
from functools import partial

import streamlit as st

from journal.model.explore import Experiment
from journal.services.explore import choices, experiments
from journal.ui import session
from journal.ui.explore import cards
from journal.ui.explore.experiments import open_experiments, show_task

_RESULT_DAYS = 3  # for which a finished experiment is announced
_FOLLOW_UP_DAYS = 7  # after which an accepted suggestion waits on Explore only


def assignment(today: dt.date) -> Callable[[], None] | None:
    """The running experiment's do or skip, or word that one has just finished."""
    journal = session.journal()
    if running := experiments.current(journal, today):
        return partial(show_task, running, today) if experiments.is_allowed(journal, running.habit) else None
    for finished in experiments.everything(journal):
        if finished.stopped is None and (today - finished.end).days < _RESULT_DAYS:
            return partial(_announce, finished)
    return None


def suggestion(today: dt.date) -> Callable[[], None] | None:
    """The follow-up of an accepted suggestion, or else today's. One answer a day is enough."""
    journal = session.journal()
    for accepted in choices.waiting(journal, today):
        if (today - accepted.choice.day).days < _FOLLOW_UP_DAYS:
            return partial(cards.follow_up, accepted, today)
    if any(choice.day == today and choice.answer != "withdrawn" for choice in choices.everything(journal)):
        return None
    from journal.services.explore import suggestions

    return next((partial(cards.offer, best, today) for best in suggestions.ranked(journal, today)), None)


def meter_line(today: dt.date) -> None:
    """One slim line with the meter, once there is a reading."""
    from journal.services.explore import meter
    from journal.ui.explore.gauge import slim

    exploring = meter.read(session.journal(), today)
    if exploring.share is not None:
        slim(exploring.share, exploring.target)


def _announce(finished: Experiment) -> None:
    cards.describe("Your experiment has finished", finished.habit)
    if st.button("See the result", icon=":material/science:"):
        open_experiments()

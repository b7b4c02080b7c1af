"""Ways into experiments from other pages, and a day's assignment. Nothing here loads the learner."""

import datetime as dt

import streamlit as st

from journal.model.explore import Experiment
from journal.model.wording import day_name
from journal.services.explore import experiments
from journal.ui import session
from journal.ui.explore import cards

WANTED = "explore-wanted"  # the habit to plan for, or "" for none in particular


def find_out_button(habit_name: str) -> None:
    """Lead to planning an experiment, if the habit may have one."""
    allowed = experiments.is_allowed(session.journal(), habit_name)
    key = f"find-out-{habit_name.encode().hex()}"
    if allowed and st.button("Find out with an experiment", icon=":material/science:", key=key):
        open_experiments(habit_name)


def open_experiments(habit_name: str = "") -> None:
    st.session_state[WANTED] = habit_name
    st.switch_page("pages/explore.py")


def show_task(experiment: Experiment, today: dt.date) -> None:
    """What the schedule asks for today and tomorrow."""
    now, then = experiment.assigned(today), experiment.assigned(today + dt.timedelta(1))
    tomorrow = "This is the last day." if then is None else f"Tomorrow is a {_task(then)} day."
    if now is None:
        first = _task(bool(experiment.assigned(experiment.day)))
        begins = f"It begins on {day_name(experiment.day, today)}, with a {first} day."
        cards.describe("Your experiment", experiment.habit, begins)
        return
    cards.describe(
        f"Your experiment, day {(today - experiment.day).days + 1} of {len(experiment.schedule)}",
        f"{_task(now).title()} today: {experiment.habit}",
        footnote=f"{tomorrow} Log and rate the day even if it does not go to plan.",
    )


def _task(do: bool) -> str:
    return "do" if do else "skip"

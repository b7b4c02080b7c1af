"""The Experiments tab: the one that is running or the planner, and then past results."""

import datetime as dt
from html import escape

import streamlit as st

from journal.learning.explore.trial import Arm, Result
from journal.model.explore import Experiment
from journal.model.wording import counted, day_name, long_day
from journal.services.explore import experiments
from journal.ui import reruns, session
from journal.ui.explore import planner
from journal.ui.explore.experiments import WANTED, show_task
from journal.ui.parts import attempt, heading, notice, say
from journal.ui.tables import paged
from journal.ui.verdicts import points

_TONES = {"helps": "good", "hurts": "bad", "can't tell": "neutral"}
_POOR_ADHERENCE = 0.75
_PAGE = 5


def show(today: dt.date) -> None:
    journal, wanted = session.journal(), reruns.once(WANTED)
    running = experiments.current(journal, today)
    past = [each for each in experiments.everything(journal) if each != running and each.end > each.day]
    results_first = wanted == ""
    if running:
        if wanted and wanted != running.habit:
            notice(f"One experiment runs at a time. You can test {wanted} when this one has finished.")
        _show_running(running, today)
    elif not results_first:
        planner.show(today, wanted or "")
    if past:
        heading("Results", "intention to treat")
        listing = st.container()
        for experiment in past[paged(len(past), _PAGE, "results")]:
            with listing.container(border=True):
                _show_past(experiment, experiments.result(journal, experiment, today))
    if results_first and not running:
        st.button("Plan another")


def _show_running(experiment: Experiment, today: dt.date) -> None:
    result = experiments.result(session.journal(), experiment, today)
    with st.container(border=True):
        if experiments.is_allowed(session.journal(), experiment.habit):
            show_task(experiment, today)
            _calendar(experiment, today)
        else:
            notice(f"{experiment.habit} is no longer a habit that we assign days for. Please stop this experiment.")
        if result.do.days + result.skip.days:
            say(_conduct(result))
        if result.finding == "can't tell":
            last = day_name(experiment.end - dt.timedelta(1), today)
            say(f"Last day: {last}. It is sized to detect {experiment.detectable:.2f} points.", quiet=True)
        else:
            notice(f"{_meaning(experiment, result)} You could stop now.", "Already clear.")
        with st.popover("Stop early", key=f"stop-{experiment.id}"):
            say("The days so far still count, but an early result needs far stronger evidence. This cannot be undone.")
            st.button("Stop the experiment", on_click=attempt, args=(experiments.stop, experiment.id, today))


def _calendar(experiment: Experiment, today: dt.date) -> None:
    """The schedule for four weeks, from this one on."""
    first = max(today, experiment.day)
    days = [first + dt.timedelta(ahead - first.weekday()) for ahead in range(28)]
    head = "".join(f'<th scope="col">{day:%a}</th>' for day in days[:7])
    cells = []
    for day in days:
        task = {True: "do", False: "skip", None: ""}[experiment.assigned(day)]
        mark = ' aria-current="date"' if day == today else ""
        cells.append(f'<td class="{task}"{mark}><small>{day.day}</small>{task.title()}</td>')
    weeks = "".join(
        f"<tr>{''.join(cells[start : start + 7])}</tr>" for start in range(0, 28, 7) if days[start] < experiment.end
    )
    st.html(f'<table class="explore-schedule" aria-label="The schedule"><tr>{head}</tr>{weeks}</table>')


def _show_past(experiment: Experiment, result: Result) -> None:
    ran, planned = (experiment.end - experiment.day).days, len(experiment.schedule)
    length = f"{planned} days" if result.complete else f"Stopped after {ran} of {planned} days"
    st.html(
        f'<div class="explore-card"><div class="top"><p class="name" dir="auto">{escape(experiment.habit)}</p>'
        f'<span class="verdict {_TONES[result.finding]}">{escape(result.finding.capitalize())}</span></div>'
        f'<p class="quiet">{length}, from {long_day(experiment.day)}</p>'
        f"<p>{escape(_meaning(experiment, result))}</p>{_interval(result)}</div>"
    )
    say(f"{_conduct(result)} These days also count towards its value on Habits, once, like any others.", quiet=True)


def _meaning(experiment: Experiment, result: Result) -> str:
    if result.difference is None or result.interval is None:
        return "There were too few rated days to rule anything out."
    low, high = map(points, result.interval)
    gap = f"{abs(result.difference):.2f} points {'worse' if result.difference < 0 else 'better'}"
    found = f"Do days were {gap} than skip days (95% interval {low} to {high})."
    if result.finding != "can't tell":
        reach = "" if experiment.lead_in else " It measures the day itself, not the days after."
        return f"{found} Chance picked the days, so this is evidence of cause.{reach}"
    blurred = " Many days did not go to plan, which blurs any effect." * ((result.adherence or 1) < _POOR_ADHERENCE)
    return f"{found} That could be chance, which is not to say that it does nothing.{blurred}"


def _interval(result: Result) -> str:
    """The interval drawn against zero."""
    if result.difference is None or result.interval is None:
        return ""
    reach = 1.1 * max(1, *map(abs, result.interval))
    low, high, middle = (50 + 50 * value / reach for value in (*result.interval, result.difference))
    return (
        f'<div class="explore-interval {_TONES[result.finding]}" aria-hidden="true"><span class="zero"></span>'
        f'<span class="span" style="left:{low:.1f}%;width:{high - low:.1f}%"></span>'
        f'<span class="dot" style="left:{middle:.1f}%"></span>'
        '<p class="quiet"><span>Worse</span><span>No difference</span><span>Better</span></p></div>'
    )


def _conduct(result: Result) -> str:
    """Adherence and missing days."""

    def kept(arm: Arm, task: str) -> str:
        return f"{arm.kept} of {counted(arm.logged, f'logged {task} day')}"

    missing = "No day is missing a rating."
    if result.missing:
        missing = (
            f"Missing a rating: {counted(result.do.missing, 'do day')} and {counted(result.skip.missing, 'skip day')}."
        )
    if result.adherence is None:
        return missing
    return f"You kept to {kept(result.do, 'do')} and {kept(result.skip, 'skip')} ({result.adherence:.0%}). {missing}"

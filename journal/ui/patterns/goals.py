"""My value system: where my days go, and what each habit does for each goal."""

from collections.abc import Sequence
from html import escape

import streamlit as st

from journal.learning.patterns import goals
from journal.learning.patterns.evidence import Shortfall
from journal.learning.patterns.goals import Attention, Service
from journal.model.goal import FELT
from journal.model.wording import counted, listed
from journal.services import history
from journal.services.goals import any_named
from journal.services.patterns import value_system
from journal.ui import session, waiting
from journal.ui.parts import heading, notice, say, tabs
from journal.ui.patterns import frame, rows, weights
from journal.ui.verdicts import points

HOW_TO_RATE = "Goals can be rated on any episode, whenever they come into it."


def show() -> None:
    heading("What you care about", "reward function")
    if not any_named(session.journal()):
        say("So far your reward is just how things felt. Name what else matters to you, and see what serves it.")
        weights.new_goal([])
    elif len(history.load(session.journal()).goal_ratings.value):
        tabs("goals", {"Your days": _attention, "Habits": _services, "Weights": weights.show}, kept=True)
    else:
        notice(f"{HOW_TO_RATE} After {goals.FEWEST_DAYS} such days, you will see where your days go.", lead="Next.")
        weights.show()


def _attention() -> None:
    found = goals.attention(history.load(session.journal()))
    if isinstance(found, Shortfall):
        frame.needs(found, "days with a goal rated", HOW_TO_RATE)
    elif not found:
        notice("No goal in use has a weight above 0. You can give one under Weights.")
    else:
        notice(_attention_sentence(found))
        drawn = [rows.Row(g.goal, (), counted(g.days, "day"), g.neglected, (g.claimed, g.given)) for g in found]
        rows.shares(drawn, ["Share of your weights", "Share of your days"], "Each goal's weight beside its days")
        say(
            f"A day counts for a goal when you rated that goal Good or Great, among the last {goals.RECENT_DAYS} days"
            " with any goal rated. What you did for a goal without rating it cannot show here.",
            quiet=True,
        )


def _attention_sentence(found: Sequence[Attention]) -> str:
    if neglected := [goal for goal in found if goal.neglected]:
        return " ".join(
            f"{goal.goal} has {goal.claimed:.0%} of the weight you give your goals, and gets {goal.given:.0%} of the"
            " days that serve them."
            for goal in neglected
        )
    if unrated := [goal.goal for goal in found if not goal.ever_rated]:
        return f"No day has gone to {listed(unrated)} so far. That is only natural for a new goal."
    if len(found) == 1:
        return f"{found[0].goal} was served on {counted(found[0].days, 'day')}. With a second goal, you can compare."
    return "No goal is clearly getting too little of your days for the weight you give it."


def _services() -> None:
    with waiting.progress() as progress:
        found = value_system.read(session.journal(), session.today(), progress)
    if not found.measured:
        most = max((short.have for short in found.waiting.values()), default=0)
        frame.needs(Shortfall(most, value_system.FEWEST_DAYS), "finished days with the same goal rated", HOW_TO_RATE)
        return
    if found.services:
        notice(_services_sentence(found.services[0]))
        _services_grid(found.measured, rows.first_few(found.services, "habits"))
        say(
            "Each figure is the habit's value in points of that goal, with later days counted, from your journal up to"
            " yesterday. ▲ serves it, ▼ costs it, and a dot means nothing clear. This is what goes together in your"
            " journal, which is short of proof.",
            quiet=True,
        )
    else:
        notice("No habit clearly serves or costs a goal so far. More days with goals rated will sharpen this.")
    for name, short in found.waiting.items():
        say(f"{name} joins in at {short.need} rated days, and had {short.have} by yesterday.", quiet=True)


def _services_sentence(first: Service) -> str:
    if first.serves and first.costs:
        return f"{first.habit} is a trade-off: it seems to serve {_named(first.serves)} and cost {_named(first.costs)}."
    does = f"serve {_named(first.serves)}" if first.serves else f"cost {_named(first.costs)}"
    return f"{first.habit} seems to {does}. No habit clearly trades one goal for another."


def _named(names: Sequence[str]) -> str:
    return listed(["how it felt" if name == FELT else name for name in names])


def _services_grid(measured: Sequence[str], services: Sequence[Service]) -> None:
    """A heat map that is also a real table, so that it can be read aloud and long names can wrap."""

    def cell(service: Service, goal: str) -> str:
        if goal not in (*service.serves, *service.costs):
            return '<td><span role="img" aria-label="Nothing clear">·</span></td>'
        tint, arrow = ("serves", "▲") if goal in service.serves else ("costs", "▼")
        return f'<td class="{tint}">{arrow} {points(service.values[goal].value)}</td>'

    def line(service: Service) -> str:
        cells = "".join(cell(service, goal) for goal in measured)
        return f'<tr><th scope="row" dir="auto">{escape(service.habit)}</th>{cells}</tr>'

    head = "".join(f'<th scope="col" dir="auto">{escape(goal)}</th>' for goal in ("Habit", *measured))
    st.html(
        '<div class="goal-grid" tabindex="0" role="group" aria-label="What each habit is worth to each goal">'
        f"<table><thead><tr>{head}</tr></thead><tbody>{''.join(map(line, services))}</tbody></table></div>"
    )

"""States and cues as forecasts of the coming days, and what works on a low or a high start."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import streamlit as st

from journal.learning.mixture import Estimate
from journal.learning.patterns import cues
from journal.learning.patterns.cues import Cue
from journal.learning.patterns.evidence import Shortfall
from journal.learning.patterns.starts import Split
from journal.learning.values import Verdict
from journal.model.wording import counted
from journal.services.learning import learn
from journal.services.patterns import situations
from journal.ui import session, waiting
from journal.ui.parts import heading, notice, say, tabs
from journal.ui.patterns import frame, rows
from journal.ui.verdicts import points
from journal.ui.words import STATES

_AXIS = f"Points over {cues.DAYS_AHEAD} days, against usual"
_HOW_TO_READ = (
    f"A dot is how that day and the next {cues.DAYS_AHEAD - 1} compare with usual, with later days counting less."
    " Its line is the likely range (90%). A hint may well be chance."
)
_HOW_TO_STATE = "You can note how you showed up on the first episode of any day."


def show() -> None:
    heading("What a situation leads to", "state value")
    tabs("cues", {"Weekdays": _weekdays, "Circumstances": _circumstances, "States": _states}, kept=True)


def _weekdays() -> None:
    found = situations.weekdays(session.journal())
    if isinstance(found, Shortfall):
        frame.needs(found, "rated days")
    elif not found:
        notice(f"A weekday needs to be rated {cues.FEWEST_CASES} times, and so do the others.", lead="Not yet.")
    else:
        notice(weekday_sentence(found))
        rows.ranges([_row(cue) for cue in found], ["Forecast"], _AXIS, "What each weekday leads to")
        say(
            f"These are forecasts, not causes: a weekday also brings what you tend to do on it. {_HOW_TO_READ}",
            quiet=True,
        )


def weekday_sentence(found: Sequence[Cue]) -> str:
    best = _strongest(found)
    return _leads_to(f"A {best.name}", best) if best else "No weekday clearly foretells better or worse days."


def _circumstances() -> None:
    journal = session.journal()
    if not situations.circumstance_names(journal):
        notice(
            "A circumstance is something that you tick but do not choose: rain, the office, a bad night. Mark a habit"
            " as one in Settings, and what it leads to will show here.",
            lead="Not yet.",
        )
        st.page_link("pages/settings.py", label="Open Settings", icon=":material/tune:")
        return
    found = situations.circumstances(journal)
    if isinstance(found, Shortfall):
        frame.needs(found, "rated days")
    elif not found:
        notice(f"A circumstance needs {cues.FEWEST_CASES} rated days with it, and as many without.", lead="Not yet.")
    else:
        with waiting.learning():
            own = situations.own_doing(journal)
        notice(_circumstances_sentence(found, own))
        ranked = sorted(found, key=lambda cue: (not cue.clear, -abs(cue.forecast.value)))
        drawn = [_row(cue, own.get(cue.name)) for cue in rows.first_few(ranked, "circumstances")]
        rows.ranges(drawn, ["Forecast", "Its own doing"], _AXIS, "What each circumstance foretells, and what it does")
        say(
            f"{_HOW_TO_READ} A diamond is what is left with weekday, mood and your other habits held level: nearer to a"
            " cause, though still no proof.",
            quiet=True,
        )


def _circumstances_sentence(found: Sequence[Cue], own: Mapping[str, Estimate]) -> str:
    if best := _strongest(found):
        return f"{_leads_to(best.name, best)} {sign_or_cause(best, own.get(best.name))}"
    nothing = "No circumstance clearly foretells how the next few days go."
    values = situations.values_of(learn(session.journal()), "circumstance")
    firm = [value for value in values if value.verdict in (Verdict.HELPS, Verdict.HURTS)]
    if most := max(firm, key=lambda value: abs(value.value), default=None):
        return (
            f"{nothing} With all else held level, though, {most.habit} seems to {'help' if most.value > 0 else 'hurt'}."
        )
    return nothing


def sign_or_cause(cue: Cue, own: Estimate | None) -> str:
    share = own.value / cue.forecast.value if own else 0
    if own and share >= 0.5 and own.low * own.high > 0:
        return "Much of that seems to be its own doing."
    if own and max(own.low / cue.forecast.value, own.high / cue.forecast.value) < 0.5:
        return "It looks more like a sign than a cause, as the bell was for Pavlov's dogs."
    return "Your journal cannot yet tell how much of that is its own doing."


def _states() -> None:
    found = situations.states(session.journal())
    if isinstance(found, Shortfall):
        frame.needs(found, "rated days that begin with a state", _HOW_TO_STATE)
        return
    if not found:
        notice("Nearly all your days begin in the same state, so there is nothing to compare.", lead="Not yet.")
        return
    found = [replace(cue, name=f"A {STATES[int(cue.name)].lower()} start") for cue in found]
    best = _strongest(found)
    notice(_leads_to(best.name, best) if best else "How you show up does not clearly foretell the coming days.")
    rows.ranges([_row(cue) for cue in found], ["Forecast"], _AXIS, "What each state leads to")
    say(f"A state is a forecast, like a barometer: it causes nothing and settles nothing. {_HOW_TO_READ}", quiet=True)
    heading("What works from here", "action values, given the state", level=3)
    with waiting.learning():
        splits = situations.splits(session.journal())
    if isinstance(splits, Shortfall):
        frame.needs(splits, "days each that start lower and higher than your usual", _HOW_TO_STATE)
    else:
        _what_works(splits)


def _what_works(splits: Sequence[Split]) -> None:
    """Habits that depend on the start get an estimate for each. The rest have one for both."""
    learned = learn(session.journal())
    harmless = situations.harmless_choices(learned)
    values = [value for value in situations.values_of(learned, "choice") if value.habit in harmless]
    special = {split.habit: (split.when_low, split.when_high) for split in splits if split.habit in harmless}
    helpful = sorted(
        (v for v in values if v.verdict is Verdict.HELPS and v.habit not in special), key=lambda v: -v.value
    )
    both = special | {v.habit: (Estimate(v.value, v.low, v.high),) * 2 for v in helpful[:4]}
    if not both:
        notice("No habit stands out yet, on a low start or a high one.")
        return
    notice(_best_sentence(both) + ("" if splits else " No habit clearly depends on how you start."))
    drawn = [
        rows.Row(name, pair, "depends on the start" if name in special else "no clear difference", name in special)
        for name, pair in both.items()
    ]
    rows.ranges(drawn, ["Starting low", "Starting high"], "Value, in points", "Habit values on low and high starts")
    say("Low and high mean lower or higher than you usually show up.", quiet=True)


def _best_sentence(both: Mapping[str, tuple[Estimate, ...]]) -> str:
    """Which habit is best on a low start and which on a high one, given each habit's value on the two."""

    def best(side: int) -> str | None:
        helpful = {name: pair[side].value for name, pair in both.items() if pair[side].low > 0}
        return max(helpful, key=helpful.__getitem__, default=None)

    low, high = best(0), best(1)
    if low and low == high:
        return f"{low} seems to work best, whether you start low or high."
    low, high = (f"{name} seems to work best" if name else "nothing stands out" for name in (low, high))
    return f"When you start low, {low}. When you start high, {high}."


def _strongest(found: Sequence[Cue]) -> Cue | None:
    return max((cue for cue in found if cue.clear), key=lambda cue: abs(cue.forecast.value), default=None)


def _leads_to(subject: str, cue: Cue) -> str:
    value = cue.forecast.value
    later = ", mostly after the day itself" if cue.same_day / value < 1 / 3 else ""
    return (
        f"{subject} tends to lead to {'better' if value > 0 else 'worse'} days than usual:"
        f" {points(value)} points in all{later}."
    )


def _row(cue: Cue, *more: Estimate | None) -> rows.Row:
    grade = "clear" if cue.clear else "a hint" if cue.forecast.low * cue.forecast.high > 0 else "unclear"
    note = f"{counted(cue.days, 'day')} · {grade}"
    return rows.Row(cue.name, [cue.forecast, *more], note, cue.clear)

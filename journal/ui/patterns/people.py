"""One person at a time: my reward beside theirs."""

import streamlit as st

from journal.learning.patterns.evidence import Shortfall
from journal.learning.patterns.people import FEWEST_EPISODES, Shared, Suits, Together
from journal.model.episode import BEST, WORST
from journal.model.wording import counted, listed
from journal.services.patterns import people
from journal.ui import session
from journal.ui.parts import heading, notice, say
from journal.ui.patterns import frame, rows
from journal.ui.words import level, signed

_HOW = "You can add people to any episode, with how it was for them."
_NOTES: dict[Suits, str] = {"both": "good for both", "me": "suits you more", "them": "suits them more"}


def show() -> None:
    heading("Time together", "a game that is not zero-sum")
    journal = session.journal()
    everyone = people.everyone(journal)
    if not everyone:
        notice(f"This needs {FEWEST_EPISODES} episodes with someone, rated for both of you. {_HOW}", lead="Not yet.")
        return
    person = st.selectbox("Person", everyone)
    found = people.together(journal, person)
    if isinstance(found, Shortfall):
        frame.needs(found, f"episodes with {person} that are rated for both of you", _HOW)
        return
    notice(_sentence(person, found))
    habits = rows.first_few(sorted(found.habits.items(), key=lambda item: item[1].suits is None), "shared habits", 5)
    drawn = [_row("All your time together", found.overall), *(_row(name, shared) for name, shared in habits)]
    series = ["You", "Them, as you rated it"]
    rows.ranges(drawn, series, "Average reward", "Your reward beside theirs", domain=[WORST, BEST], clamp=True)
    say(
        "Their side is your own reading of it, and they may see it differently. A habit is compared with your other"
        " times together, weekends with weekends. Lines are likely ranges (90%). Nobody is scored or ranked.",
        quiet=True,
    )


def _sentence(person: str, found: Together) -> str:
    overall = found.overall
    happy = overall.good_for_both and level(min(overall.mine.value, overall.theirs.value)) > 0
    verdict = "is good for both of you, averaging" if happy else "averages"
    means = (
        f"Time together {verdict} {signed(overall.mine.value)} for you and {signed(overall.theirs.value)} for {person}."
    )
    if good := [name for name, shared in found.habits.items() if shared.suits == "both"]:
        return f"{means} {listed(good)} {'stands' if len(good) == 1 else 'stand'} out as good for you both."
    return f"{means} No shared habit is clearly better for you both than the rest."


def _row(name: str, shared: Shared) -> rows.Row:
    note = _NOTES[shared.suits] if shared.suits else counted(shared.episodes, "episode")
    return rows.Row(name, [shared.mine, shared.theirs], note, shared.suits is not None)

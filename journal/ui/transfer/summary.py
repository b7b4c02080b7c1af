"""The preview of an import."""

from collections.abc import Iterable, Sequence
from html import escape

import streamlit as st

from journal.importers.parsed import ParsedFile, Problem
from journal.model.habit import Kind
from journal.model.wording import counted, long_day
from journal.services.importing.preview import Preview
from journal.ui.parts import heading, say
from journal.ui.tables import paged, table
from journal.ui.words import FACES, level, signed

_HABITS_SHOWN = 12
_ROWS_SHOWN = 12
_KINDS: dict[Kind, str] = {
    "outcome": "Feelings, which describe a day and so are not given a value",
    "circumstance": "Circumstances, which are not yours to choose and so are never suggested",
}


def _chips(items: Iterable[str]) -> None:
    st.html(f'<ul class="chips">{"".join(f"<li><bdi>{escape(item)}</bdi></li>" for item in items)}</ul>')


def show_summary(parsed: ParsedFile, seen: Preview) -> None:
    heading(f"{parsed.format}: {counted(len(parsed.entries), 'episode')}", level=3)
    facts = [" to ".join(map(long_day, dict.fromkeys(seen.span or ())))]
    facts += [counted(seen.photos, "photo")] if seen.photos else []
    say(" · ".join(facts), quiet=True)
    if seen.tally.added < len(parsed.entries):
        say(f"{seen.tally}.")
    if seen.ratings or seen.unrated:
        _ratings(seen)
    if seen.habits:
        say(seen.about_habits, quiet=True)
        more = len(seen.habits) - _HABITS_SHOWN
        _chips([*seen.habits[:_HABITS_SHOWN], *([f"and {more:,} more"] if more > 0 else [])])
    remarks = [
        f"{lead}: {', '.join(names)}."
        for role, lead in (("note", "Columns that go into the note"), ("ignore", "Columns that are left out"))
        if (names := [name for name, held in parsed.columns.items() if held == role])
    ]
    if remarks := remarks + seen.remarks:
        say("\n".join(remarks), quiet=True)


def _ratings(seen: Preview) -> None:
    rows = [(label, f"{FACES[level(reward)]} {signed(reward)}", f"{n:,}") for label, reward, n in seen.ratings]
    rows += [("No rating", "Stays unrated", f"{seen.unrated:,}")] if seen.unrated else []
    _long_table("Ratings", ("In the file", "Reward here", "Episodes"), rows)


def _long_table(caption: str, head: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    above = st.container()
    page = rows[paged(len(rows), _ROWS_SHOWN, f"import-{head[0]}")]
    with above:
        table(caption, head, page)


def choose_kinds(upload_id: str, seen: Preview) -> dict[str, Kind]:
    """Offer to mark new habits as feelings or circumstances. The likely ones start marked, in plain sight."""
    chosen: dict[str, Kind] = dict.fromkeys(seen.likely_kinds, "choice")
    with st.expander("Are some of these feelings or circumstances?", expanded=bool(seen.likely_kinds)):
        for kind, label in _KINDS.items():
            likely = [name for name, guess in seen.likely_kinds.items() if guess == kind]
            names = st.multiselect(label, seen.new_habits, likely, key=f"{kind}-{upload_id}", placeholder="None")
            chosen |= dict.fromkeys(names, kind)
    return chosen


def show_problems(problems: Sequence[Problem]) -> None:
    rows = [(problem.where, problem.cause) for problem in problems]
    _long_table(f"{counted(len(rows), 'row')} cannot be read", ("Where", "Why"), rows)
    if len(problems) > _ROWS_SHOWN:
        everything = "\n".join(map(str, problems))
        st.download_button("Download the whole list", everything, "unreadable-rows.txt", on_click="ignore")

"""The preview of an import."""

from collections.abc import Iterable, Sequence
from html import escape

import streamlit as st

from journal.importers.parsed import ParsedFile, Problem
from journal.model.habit import Kind
from journal.services.importing.preview import Preview, tally_lines
from journal.ui.parts import heading, say
from journal.ui.words import FACES, counted, level, signed

_HABITS_SHOWN = 12
_PROBLEMS_SHOWN = 200
_KINDS: dict[Kind, str] = {
    "outcome": "Feelings, which describe a day and so are not given a value",
    "circumstance": "Circumstances, which are not yours to choose and so are never suggested",
}


def _chips(items: Iterable[str]) -> None:
    st.html(f'<ul class="chips">{"".join(f"<li><bdi>{escape(item)}</bdi></li>" for item in items)}</ul>')


def show_summary(parsed: ParsedFile, seen: Preview) -> None:
    heading(f"{parsed.format}: {counted(len(parsed.entries), 'episode')}", level=3)
    if seen.span:
        say(" to ".join(f"{day.day} {day:%B %Y}" for day in dict.fromkeys(seen.span)), quiet=True)
    counts = [f"{count:,} {words}" for words, count in tally_lines(seen.tally)]
    say(" · ".join([*counts, *([counted(seen.photos, "photo")] if seen.photos else [])]))
    if seen.ratings or seen.unrated:
        _ratings(seen)
    if seen.habits:
        say(f"{counted(len(seen.habits), 'habit')}, {len(seen.new_habits):,} of them new", quiet=True)
        more = len(seen.habits) - _HABITS_SHOWN
        _chips([*seen.habits[:_HABITS_SHOWN], *([f"and {more:,} more"] if more > 0 else [])])
    for role, lead in (("note", "Columns that go into the note"), ("ignore", "Columns that are left out")):
        if names := [name for name, held in parsed.columns.items() if held == role]:
            say(f"{lead}: {', '.join(names)}", quiet=True)
    for remark in seen.remarks:
        say(remark, quiet=True)


def _ratings(seen: Preview) -> None:
    rows = [(label, f"{FACES[level(reward)]} {signed(reward)}", count) for label, reward, count in seen.ratings]
    rows += [("No rating", "Stays unrated", seen.unrated)] if seen.unrated else []
    body = "".join(f"<tr><td dir=auto>{escape(was)}<td>{now}<td>{count:,}" for was, now, count in rows)
    head = "<tr><th>In the file<th>Reward here<th>Episodes"
    st.html(
        f'<div class="import-list" tabindex="0" role="region" aria-label="Ratings"><table>{head}{body}</table></div>'
    )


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
    heading(f"{counted(len(problems), 'row')} cannot be read", level=3)
    rows = "".join(f"<tr><td>{escape(one.where)}<td>{escape(one.cause)}" for one in problems[:_PROBLEMS_SHOWN])
    st.html(
        f'<div class="import-list" tabindex="0" role="region" aria-label="Unreadable rows"><table>{rows}</table></div>'
    )
    if len(problems) > _PROBLEMS_SHOWN:
        everything = "\n".join(map(str, problems))
        st.download_button("Download the whole list", everything, "unreadable-rows.txt", on_click="ignore")

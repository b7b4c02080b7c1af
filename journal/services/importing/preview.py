"""Reading a file, and saying what importing it would do."""

import datetime as dt
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO

from journal.importers import hints, recognise
from journal.importers.parsed import ParsedFile
from journal.importers.questions import Answers
from journal.model.habit import Kind
from journal.model.journal import Journal
from journal.services.importing.plan import Tally, draw_up
from journal.store import imports
from journal.store.database import reading

_STRETCHES_NAMED = 3


@dataclass(frozen=True, slots=True)
class Preview:
    """What importing a file would do."""

    tally: Tally
    span: tuple[dt.date, dt.date] | None
    habits: list[str]
    new_habits: list[str]
    photos: int
    unrated: int
    ratings: list[tuple[str, float, int]]  # a rating in the file, its reward and how often it is used; best first
    likely_kinds: dict[str, Kind]  # for new habits that do not look like choices
    remarks: list[str]

    @property
    def about_habits(self) -> str:
        """Such as "115 habits, 3 new"."""
        count, new = len(self.habits), len(self.new_habits)
        return f"{count:,} {'habit' if count == 1 else 'habits'}, {'all' if new == count > 1 else f'{new:,}'} new"


def read(journal: Journal, source: Path | IO[bytes], answers: Answers) -> ParsedFile:
    """Read a folder or an open file, remembering what I said about mood names in earlier imports."""
    with reading(journal) as db:
        remembered = imports.moods(db)
    return recognise.read(source, replace(answers, moods=(*remembered, *answers.moods)))


def preview(journal: Journal, parsed: ParsedFile, answers: Answers) -> Preview:
    with reading(journal) as db:
        plan = draw_up(db, parsed, answers)
    ratings = [(label, reward, count) for (label, reward), count in parsed.ratings.items()]
    return Preview(
        plan.tally,
        parsed.span,
        [habit.name for habit in parsed.habits.values()],
        [habit.name for habit in plan.new_habits],
        sum(len(change.pictures) for change in plan.changes),
        sum(entry.episode.reward is None and not entry.episode.is_blank for entry in parsed.entries),
        sorted(ratings, key=lambda rating: -rating[1]),
        {} if parsed.extras else hints.likely_kinds(plan.new_habits),
        [*parsed.remarks, *_about_stretches(parsed), *_about_the_future(parsed)],
    )


def _about_stretches(parsed: ParsedFile) -> list[str]:
    stretches = sorted(hints.bare_stretches(parsed.entries), key=lambda stretch: -stretch[2])
    if not stretches:
        return []
    named = [f"{first} to {last} ({days:,} days)" for first, last, days in sorted(stretches[:_STRETCHES_NAMED])]
    more = f", and in {len(stretches) - len(named):,} shorter stretches" if len(stretches) > len(named) else ""
    return [f"No habits were logged from {', '.join(named)}{more}. Those days say little about them."]


def _about_the_future(parsed: ParsedFile) -> list[str]:
    tomorrow = dt.date.today() + dt.timedelta(1)  # it may be tomorrow already where the file was written
    ahead = [one.episode.day for one in parsed.entries if one.episode.day > tomorrow and not one.episode.is_blank]
    return [f"Episodes dated in the future: {len(ahead):,}, from {min(ahead)}. Check their dates."] if ahead else []

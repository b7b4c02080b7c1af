"""`journal import`."""

import gc
import io
import shlex
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import IO, Any

import click

from journal.cli import import_answers
from journal.cli.opening import has_terminal, open_journal
from journal.cli.terminal import is_watched, say, working
from journal.errors import InvalidInputError
from journal.importers import limits
from journal.importers.parsed import ParsedFile
from journal.importers.questions import Answers
from journal.model.journal import Journal
from journal.model.text import name_key
from journal.model.wording import counted
from journal.services.importing import preview, storing, undoing

_HABITS_SHOWN = 12


def _column(role: str, holding: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    return click.option(f"--{role}-column", multiple=True, metavar="NAME", help=f"A column {holding}.")


@click.command("import")
@click.argument("file", type=click.Path(exists=True, path_type=Path), required=False)
@click.option("--mood", multiple=True, metavar="NAME=REWARD", help="The reward, from -2 to 2, for a mood name.")
@click.option("--dry-run", is_flag=True, help="Show the preview and change nothing.")
@click.option("--skip-unreadable", is_flag=True, help="Import the rest even if some rows cannot be read.")
@click.option("--separate", is_flag=True, help="It is another journal, not a later export of one imported before.")
@click.option("--outcome", multiple=True, metavar="NAME", help="A habit that is really a feeling.")
@click.option("--circumstance", multiple=True, metavar="NAME", help="A habit that is not yours to choose.")
@click.option("--choice", multiple=True, metavar="NAME", help="A habit that is an ordinary choice.")
@_column("date", "that holds the date")
@_column("time", "that holds the time of day")
@_column("rating", "that rates the day")
@_column("note", "of text for the note")
@_column("list", "with a list of habits")
@_column("habit", "of ticks or amounts")
@_column("ignore", "to leave out")
@click.option("--no-rating", is_flag=True, help="No column rates the day.")
@click.option("--scale", metavar="WORST..BEST", help="The ratings' range, such as 1..10, or 5..1 if 1 is best.")
@click.option("--day-first/--month-first", default=None, help="How to read 03/04/2025.")
@click.option("--decimal-comma/--decimal-point", default=None, help="How to read 1,234 and 1.234.")
@click.option("--sheet", metavar="NAME", help="The sheet of a workbook to read.")
@click.option("--encoding", metavar="NAME", help="The text's encoding, such as cp1250, if it was misjudged.")
@click.option("--list", "listing", is_flag=True, help="List earlier imports, newest first.")
@click.option(
    "--undo",
    type=click.IntRange(1),
    is_flag=False,
    flag_value=1,
    metavar="[N]",
    help="Undo the last import, or number N of the list.",
)
def command(file: Path | None, dry_run: bool, listing: bool, undo: int | None, **flags: Any) -> None:
    """Import FILE: a Daylio, Loop, Pixels, Day One, jrnl or Hindsight export, or your own spreadsheet."""
    if [file is not None, listing, undo is not None].count(True) != 1 or (undo and dry_run):
        raise click.UsageError("Give a FILE, or --list or --undo alone.")
    gc.set_threshold(100_000)  # what an import reads stays in use, so frequent searches for garbage are wasted
    answers = import_answers.from_flags(flags)
    journal = open_journal()
    if file is None:
        return _undo(journal, undo) if undo else _list(journal)
    with ExitStack() as stack:
        source = file if file.is_dir() else _seekable(stack.enter_context(file.open("rb")))
        parsed, answers = _read(journal, source, answers)
        _import(journal, parsed, answers, file.resolve().name, dry_run)
    return None


def _seekable(stream: IO[bytes]) -> IO[bytes]:
    return stream if stream.seekable() else io.BytesIO(stream.read(limits.JSON.most * limits.MB + 1))


def _at_terminal() -> bool:
    return has_terminal() and is_watched()


def _read(journal: Journal, source: Path | IO[bytes], answers: Answers) -> tuple[ParsedFile, Answers]:
    """Read the file, again after each round of answers, until it has no questions."""
    while True:
        with working("Reading the file"):
            parsed = preview.read(journal, source, answers)
        if not parsed.questions:
            return parsed, answers
        if not _at_terminal():
            for problem in parsed.problems:
                say(str(problem), err=True)
            for question in parsed.questions:
                say(f"{question.text} Give {import_answers.flag_for(question)}.", err=True)
            raise InvalidInputError("Nothing was imported, because the file leaves these questions open.")
        for question in parsed.questions:
            answers = import_answers.ask(question, answers)


def _import(journal: Journal, parsed: ParsedFile, answers: Answers, name: str, dry_run: bool) -> None:
    with working("Comparing with your journal"):
        seen = preview.preview(journal, parsed, answers)
    for line in _preview_lines(parsed, seen):
        say(line)
    answers = _offer_kinds(seen, answers, ask=_at_terminal() and not dry_run)
    for problem in parsed.problems:
        say(str(problem), err=True)
    if parsed.problems and not answers.skip_unreadable:
        raise InvalidInputError(
            f"Nothing was imported. Unreadable rows: {len(parsed.problems):,}. "
            "Correct them, or give --skip-unreadable to import the rest."
        )
    if dry_run:
        return say("This was a dry run, so nothing was changed.")
    if _at_terminal() and seen.tally.added + seen.tally.updated:
        click.confirm("Import it?", default=True, abort=True, err=True)
    with working("Importing") as progress:
        outcome = storing.carry_out(journal, parsed, answers, name, progress)
    for remark in outcome.remarks:
        say(remark, err=True)
    if outcome.past is None:
        return say("Nothing new to import.")
    return say(f"Imported: {outcome.past.counts}. `journal import --undo` takes it back.")


def _preview_lines(parsed: ParsedFile, seen: preview.Preview) -> Iterable[str]:
    span = f" from {seen.span[0]} to {seen.span[1]}" if seen.span else ""
    yield f"{parsed.format}: {counted(len(parsed.entries), 'episode')}{span}"
    yield f"Of these: {seen.tally}"
    if parsed.columns:
        yield "Columns: " + ", ".join(f"{name} ({role})" for name, role in parsed.columns.items())
    ratings = [f"{label} = {reward:+.3g} ({count:,})" for label, reward, count in seen.ratings]
    if ratings or seen.unrated:
        yield "Ratings: " + ", ".join([*ratings, *([f"unrated ({seen.unrated:,})"] if seen.unrated else [])])
    if seen.habits:
        names = ", ".join(seen.habits[:_HABITS_SHOWN]) + (", …" if len(seen.habits) > _HABITS_SHOWN else "")
        yield f"{seen.about_habits}: {names}"
    if seen.photos:
        yield f"Photos: {seen.photos:,}"
    yield from seen.remarks


def _offer_kinds(seen: preview.Preview, answers: Answers, ask: bool) -> Answers:
    settled = set(map(name_key, answers.kinds))
    likely = {name: kind for name, kind in seen.likely_kinds.items() if name_key(name) not in settled}
    if not likely:
        return answers
    flags = " ".join(f"--{kind} {shlex.quote(name)}" for name, kind in likely.items())
    say(f"Some habits look like feelings (outcomes) or circumstances. To mark them so: {flags}")
    if ask and click.confirm("Mark them so now?", default=True, err=True):
        return replace(answers, kinds={**likely, **answers.kinds})
    return answers


def _list(journal: Journal) -> None:
    history = undoing.history(journal)
    for number, past in enumerate(history, 1):
        when = f"{past.at.astimezone():%Y-%m-%d %H:%M}"
        say(f"{number}  {when}  {past.file} ({past.format}): {past.counts}")
    if not history:
        say("Nothing has been imported.")


def _undo(journal: Journal, number: int) -> None:
    history = undoing.history(journal)
    if number > len(history):
        raise InvalidInputError("There is no such import to undo. `journal import --list` shows them.")
    with working("Undoing"):
        undone = undoing.undo(journal, history[number - 1].id)
    say(f"Undone: {undone}")

"""How well the week's forecast does on a diary, each week forecast only from the days before it.

    python -m benchmarks.forecast FOLDER                        a journal, by its folder
    python -m benchmarks.forecast daylio.csv --mood okay=0 ...  any file that `journal import` reads, with its options

A file is imported into a temporary journal. Nothing is changed.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import click

from journal.cli.opening import unlocked_journal
from journal.errors import JournalError
from journal.learning.patterns import score
from journal.learning.patterns.evidence import Shortfall
from journal.model.journal import Journal
from journal.services.patterns import forecast


def report(journal: Journal, weeks: int) -> None:
    found = forecast.keep_score(journal, weeks=weeks)
    if isinstance(found, Shortfall):
        sys.exit(f"A score needs {found.need} weeks after the first {score.RECENT_DAYS} rated days, not {found.have}.")
    print(f"{len(found.weeks)} weeks, {sum(len(week.actual) for week in found.weeks)} rated days")
    print(f"error given what was done: {found.error:.3f}")
    print(f"error given no plan:       {found.unplanned_error:.3f}")
    print(f"error of recent average:   {found.average_error:.3f}")
    print(f"90% band held:             {found.days_held:.1%} of days, {found.weeks_held:.1%} of weekly means")
    print(f"against recent average:    {found.standing}")
    shown = [score.score(found.weeks[end - score.KEPT : end]) for end in range(score.KEPT, len(found.weeks) + 1)]
    if shown:
        standings = [one.standing for one in shown]
        said = ", ".join(f"{name} {standings.count(name)}" for name in ("better", "ahead", "no better"))
        print(f"week by week, the app said: {said}; out of date {sum(one.changed for one in shown)}")


@click.command(help=__doc__, context_settings={"ignore_unknown_options": True})
@click.argument("diary", type=click.Path(exists=True, path_type=Path))
@click.argument("import_options", nargs=-1, type=click.UNPROCESSED)
@click.option("--weeks", type=click.IntRange(score.FEWEST_WEEKS), default=sys.maxsize, help="Only the latest so many.")
def main(diary: Path, import_options: tuple[str, ...], weeks: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        is_journal = (diary / "journal.db").exists()
        os.environ["JOURNAL_HOME"] = str(diary) if is_journal else scratch
        if not is_journal:
            command = [sys.executable, "-m", "journal", "import", str(diary), *import_options]
            imported = subprocess.run(command, capture_output=True, text=True)
            if imported.returncode:
                raise click.ClickException(imported.stderr.strip())
        try:
            report(unlocked_journal(), weeks)
        except JournalError as error:
            raise click.ClickException(str(error)) from error


if __name__ == "__main__":
    main()

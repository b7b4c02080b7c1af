"""How well the week's forecast does on a diary, each week forecast only from the days before it.

    python -m benchmarks.forecast FOLDER                        a journal, by its folder
    python -m benchmarks.forecast daylio.csv --mood okay=0 ...  any file that `journal import` reads, with its options

A file is imported into a temporary journal. Nothing is changed.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from journal.cli.opening import unlocked_journal
from journal.errors import JournalError
from journal.learning.patterns import score
from journal.learning.patterns.evidence import Shortfall
from journal.services.patterns import forecast


def report(home: Path | str, weeks: int) -> None:
    os.environ["JOURNAL_HOME"] = str(home)
    found = forecast.keep_score(unlocked_journal(), weeks=weeks)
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("diary", type=Path)
    parser.add_argument("--weeks", type=int, default=sys.maxsize, help="only the latest so many")
    arguments, import_options = parser.parse_known_args()
    if arguments.weeks < score.FEWEST_WEEKS:
        parser.error(f"--weeks must be at least {score.FEWEST_WEEKS}")
    if (arguments.diary / "journal.db").exists():
        return report(arguments.diary, arguments.weeks)
    with tempfile.TemporaryDirectory() as home:
        command = [sys.executable, "-m", "journal", "import", str(arguments.diary), *import_options]
        if code := subprocess.run(command, env={**os.environ, "JOURNAL_HOME": home}, stdout=sys.stderr).returncode:
            sys.exit(code)
        return report(home, arguments.weeks)


if __name__ == "__main__":
    try:
        main()
    except JournalError as error:
        sys.exit(str(error))

"""`journal check`."""

import click

from journal.cli.opening import unlocked_journal
from journal.services import checkup


@click.command("check")
def command() -> None:
    """Read the journal, its photos and its backups through, looking for damage."""
    all_good = True
    for finding in checkup.examine(unlocked_journal()):
        click.echo(finding.text if finding.good else f"Problem: {finding.text}")
        all_good &= finding.good
    if not all_good:
        raise SystemExit(1)

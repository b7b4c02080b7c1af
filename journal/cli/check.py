"""`journal check`."""

import click

from journal.cli.opening import unlocked_journal
from journal.cli.terminal import working
from journal.services import checkup


@click.command("check")
def command() -> None:
    """Read the journal, its photos and its backups through, looking for damage."""
    journal = unlocked_journal()
    with working("Reading everything through"):
        findings = list(checkup.examine(journal))
    for finding in findings:
        click.echo(finding.text if finding.good else f"Problem: {finding.text}")
    if not all(finding.good for finding in findings):
        raise SystemExit(1)

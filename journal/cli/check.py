"""`journal check`."""

import click

from journal.cli.backup import when
from journal.cli.opening import unlocked_journal
from journal.errors import StorageError, UnusableJournalError
from journal.services import checkup, restore


@click.command("check")
def command() -> None:
    """Read the journal, its photos and its backups through, looking for damage."""
    journal = unlocked_journal()
    all_good = True
    try:
        for finding in checkup.examine(journal):
            click.echo(finding.text if finding.good else f"Problem: {finding.text}")
            all_good &= finding.good
    except UnusableJournalError as error:
        if backup := restore.last_good(journal):
            offer = (
                f"The last good backup is from {when(backup)}, and holds {restore.contents(journal, backup)}.\n"
                "`journal restore latest` restores it, and keeps the present file."
            )
        else:
            offer = "No good backup was found. If you have one elsewhere, `journal restore FOLDER` restores it."
        raise StorageError(f"{error}\n{offer}") from error
    if not all_good:
        raise SystemExit(1)

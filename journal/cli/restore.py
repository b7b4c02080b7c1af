"""`journal restore`."""

from pathlib import Path

import click

from journal.cli.backup import list_backups
from journal.cli.opening import PASSPHRASE, ask_secret, has_terminal, unlocked_journal, warn_of_backups, when
from journal.cli.terminal import working
from journal.errors import InvalidInputError
from journal.model.backup import Backup
from journal.model.journal import Journal
from journal.services import backups, restore

BACKUP_PASSPHRASE = "JOURNAL_BACKUP_PASSPHRASE"


@click.command("restore")
@click.argument("which", metavar="[BACKUP]", required=False)
@click.option("--undo", is_flag=True, help="Go back to how things were before the last restore.")
@click.option("--dry-run", is_flag=True, help="Show what would change, and change nothing.")
@click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
@click.option("--start-afresh", is_flag=True, help="Set an unusable journal aside, and begin an empty one.")
def command(which: str | None, undo: bool, dry_run: bool, yes: bool, start_afresh: bool) -> None:
    """Put a backup in the journal's place, or with no BACKUP list them.

    BACKUP is a number from the list, `latest` for the last good one, a backup's file, or a folder of backups.
    """
    if (which is not None) + undo + start_afresh > 1 or (start_afresh and dry_run):
        raise click.UsageError("Give a backup, --undo or --start-afresh, one at a time.")
    journal = unlocked_journal()
    if start_afresh:
        _say_kept(restore.start_afresh(journal))
        click.echo("The journal is empty now. Its backups are still there.")
    elif undo or which is not None:
        _restore(journal, _choose(journal, which), dry_run, yes)
    else:
        list_backups(journal)
        click.echo("\n`journal restore NUMBER` shows what would change, and asks before it does anything.")


def _choose(journal: Journal, which: str | None) -> Backup:
    if which is None or which == "latest":
        if backup := restore.last_good(journal) if which else restore.undo_point(journal):
            return backup
        raise InvalidInputError("There is no good backup." if which else "There is no restore to undo.")
    for number, backup in enumerate(backups.listed(journal), 1):
        if which in (str(number), backup.path.name, backup.path.stem):
            return backup
    if which.isdigit():
        raise InvalidInputError(f"There is no backup number {which}. `journal restore` lists them.")
    return restore.found_at(which)[0]


def _restore(journal: Journal, backup: Backup, dry_run: bool, yes: bool) -> None:
    if restore.needs_passphrase(journal, backup):
        secret = ask_secret(
            "That backup's passphrase or recovery key", BACKUP_PASSPHRASE if journal.key else PASSPHRASE
        )
        journal = restore.with_keys_for(journal, backup, secret)
    click.echo(f"The backup of {when(backup)} ({backup.why}):")
    for sentence in restore.preview(journal, backup).sentences():
        click.echo(f"  {sentence}")
    if restore.as_restored(journal, backup).key != journal.key:
        click.echo("  The journal would take on that backup's passphrase and recovery key.")
    if dry_run:
        return
    if not yes and not has_terminal():
        raise InvalidInputError("Nothing has been changed. Add --yes to restore it.")
    if yes or click.confirm("Restore it?", abort=True):
        with working("Restoring"):
            before = restore.restore(journal, backup)
        click.echo("Restored.")
        _say_kept(before)
        warn_of_backups(journal)


def _say_kept(before: Backup | Path | None) -> None:
    if isinstance(before, Backup):
        click.echo("`journal restore --undo` takes it back.")
    elif before:
        click.echo(f"The file that could not be used is kept in {before.parent}.")

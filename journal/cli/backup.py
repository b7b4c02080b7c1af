"""`journal backup`."""

import click

from journal.cli.opening import unlocked_journal, when
from journal.cli.terminal import working
from journal.errors import StorageError
from journal.model.journal import Journal
from journal.services import backups, restore


@click.command("backup")
@click.option("--list", "only_list", is_flag=True, help="List the backups, and make none.")
@click.option("--second-folder", metavar="FOLDER", help="Copy this backup and every later one there too.")
@click.option("--no-second-folder", is_flag=True, help="Stop copying backups to the second folder.")
def command(only_list: bool, second_folder: str | None, no_second_folder: bool) -> None:
    """Make a verified backup now, or list the backups."""
    if only_list + (second_folder is not None) + no_second_folder > 1:
        raise click.UsageError("Give one option at a time.")
    journal = unlocked_journal()
    if only_list:
        list_backups(journal)
    elif no_second_folder:
        backups.set_second_folder(journal, None)
        click.echo("New backups stay beside the journal. Those in the second folder have been left there.")
    else:
        if second_folder is not None:
            backups.set_second_folder(journal, second_folder)
        with working("Backing up"):
            backup = backups.make(journal)
        click.echo(f"Backed up {restore.contents(journal, backup)} and verified the backup:\n{backup.path}")
        if problem := backups.problem(journal):
            raise StorageError(problem)
        if folder := backups.second_folder(journal):
            click.echo(folder / backup.path.name)


def list_backups(journal: Journal) -> None:
    found = backups.listed(journal)
    for number, backup in enumerate(found, 1):
        held = restore.contents(journal, backup) or "cannot be read"
        click.echo(f"{number:3}  {when(backup)}  {backup.why:15} {held}\n     {backup.path}")
    if not found:
        click.echo("There are no backups yet.")

"""How commands get at the journal: asking for its passphrase first, and seeing to the automatic backup afterwards."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click

from journal.config import journal_home
from journal.errors import LockedError, UnusableJournalError
from journal.model.backup import Backup
from journal.model.journal import Journal
from journal.services import access, background, backups

PASSPHRASE = "JOURNAL_PASSPHRASE"


def open_journal() -> Journal:
    journal = unlocked_journal()
    changed_at = backups.changed_at(journal)

    @click.get_current_context().call_on_close
    def back_up() -> None:
        if backups.changed_at(journal) != changed_at:
            background.back_up_if_due(journal)
            warn_of_backups(journal)

    return journal


def unlocked_journal() -> Journal:
    if access.has_passphrase():
        from journal.services import passphrase

        journal = passphrase.unlock(journal_home(), ask_secret("Passphrase or recovery key", PASSPHRASE))
    else:
        journal = access.real_journal()
    click.get_current_context().with_resource(_offering_a_backup(journal))
    return journal


@contextmanager
def _offering_a_backup(journal: Journal) -> Iterator[None]:
    try:
        yield
    except UnusableJournalError as error:
        from journal.services import restore

        if backup := restore.last_good(journal):
            offer = (
                f"The last good backup is from {when(backup)}, and holds {restore.contents(journal, backup)}.\n"
                "`journal restore latest` restores it, and keeps the present file."
            )
        else:
            offer = "No good backup was found. If you have one elsewhere, `journal restore FOLDER` restores it."
        raise UnusableJournalError(f"{error}\n{offer}") from error


def when(backup: Backup) -> str:
    return f"{backup.made.astimezone():%Y-%m-%d %H:%M}"


def ask_secret(prompt: str, variable: str, *, twice: bool = False) -> str:
    """From the environment, or else from the keyboard. With neither it fails, and never waits."""
    if secret := os.environ.get(variable):
        return secret
    if not has_terminal():
        raise LockedError(f"This needs a passphrase, and there is no terminal to ask on. Put it in {variable}.")
    return str(click.prompt(prompt, hide_input=True, confirmation_prompt=twice, err=True))


def has_terminal() -> bool:
    return bool(sys.stdin and sys.stdin.isatty())


def warn_of_backups(journal: Journal) -> None:
    if problem := backups.problem(journal):
        click.echo(f"Warning: {problem}", err=True)

"""`journal passphrase`."""

import click

from journal.cli.opening import PASSPHRASE, ask_secret, unlocked_journal
from journal.cli.terminal import working
from journal.errors import InvalidInputError
from journal.model.journal import Journal
from journal.services import access, passphrase

NEW_PASSPHRASE = "JOURNAL_NEW_PASSPHRASE"


@click.group("passphrase")
def command() -> None:
    """Encrypt the journal and its backups, or change how.

    With no terminal, JOURNAL_PASSPHRASE gives the passphrase and JOURNAL_NEW_PASSPHRASE the one to change to.
    The recovery key serves wherever the present passphrase is asked for.
    """


@command.command("set")
def set_() -> None:
    """Encrypt the journal, and show its recovery key."""
    if access.has_passphrase():
        raise InvalidInputError("The journal has a passphrase already. `journal passphrase change` changes it.")
    planned = passphrase.plan(unlocked_journal(), ask_secret("New passphrase", PASSPHRASE, twice=True))
    _carry_out(planned, "The journal and its backups are encrypted now.")


@command.command()
def change() -> None:
    """Change the passphrase. The recovery key stays the same."""
    planned = passphrase.plan(_encrypted_journal(), ask_secret("New passphrase", NEW_PASSPHRASE, twice=True))
    _carry_out(planned, "The passphrase is changed, for the backups too. Your recovery key still works.")


@command.command()
def remove() -> None:
    """Decrypt the journal and its backups."""
    _carry_out(passphrase.plan_removal(_encrypted_journal()), "The journal and its backups are no longer encrypted.")


@command.command("new-recovery-key")
def new_recovery_key() -> None:
    """Make a recovery key in place of the present one."""
    _carry_out(passphrase.plan_recovery_key(_encrypted_journal()), "It has replaced the old recovery key.")


def _encrypted_journal() -> Journal:
    if not access.has_passphrase():
        raise InvalidInputError("The journal has no passphrase. `journal passphrase set` gives it one.")
    return unlocked_journal()


def _carry_out(planned: passphrase.Plan, done: str) -> None:
    if planned.recovery_key:  # first, so that no crash can leave it in force and unseen
        click.echo(f"Recovery key: {planned.recovery_key}\n\nKeep it away from this computer. It is not shown again.")
        click.echo(f"{passphrase.WARNING}\n")
    with working("Rewriting the journal and its backups"):
        notes = passphrase.carry_out(planned)
    click.echo(done)
    for note in notes:
        click.echo(f"Warning: {note}", err=True)

"""The `journal` command. Each subcommand is the `command` of a module here, loaded only when it is run."""

import importlib
import io
import sys
from typing import Any

import click

from journal.config import use_one_core
from journal.errors import JournalError

COMMANDS = {
    "serve": "serve",
    "demo": "demo",
    "add": "add",
    "search": "search",
    "values": "values",
    "replay": "replay",
    "explore": "explore",
    "import": "import_",
    "export": "export",
    "backup": "backup",
    "restore": "restore",
    "check": "check",
    "passphrase": "passphrase",
}


class Commands(click.Group):
    """Finds subcommands by name, and is the one place where an error becomes a message."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"journal.cli.{COMMANDS[cmd_name]}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        use_one_core()
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly when a reader such as `head` has had enough
        except (JournalError, OSError) as error:
            raise click.ClickException(str(error)) from error


@click.group("journal", cls=Commands, invoke_without_command=True)
@click.version_option(package_name="journal", prog_name="Hindsight")
@click.pass_context
def main(ctx: click.Context) -> None:
    """Hindsight: a private journal that learns what your habits are really worth.

    With no command it opens the app.
    """
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    if ctx.invoked_subcommand is None:
        from journal.cli.serve import command

        ctx.invoke(command)

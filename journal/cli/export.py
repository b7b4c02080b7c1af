"""`journal export`."""

import datetime as dt
import sys
from pathlib import Path

import click

from journal.cli.opening import open_journal
from journal.errors import InvalidInputError
from journal.services.exporting import formats, saving

_DAY = click.DateTime(["%Y-%m-%d"])


@click.command("export")
@click.option(
    "--format",
    "name",
    type=click.Choice(list(formats.FORMATS), case_sensitive=False),
    default="json",
    show_default=True,
)
@click.option("-o", "--output", type=click.Path(path_type=Path), help="Where to write it, if not to standard output.")
@click.option("--from", "first", type=_DAY, metavar="YYYY-MM-DD", help="The first day to include.")
@click.option("--to", "last", type=_DAY, metavar="YYYY-MM-DD", help="The last day to include.")
def command(name: str, output: Path | None, first: dt.datetime | None, last: dt.datetime | None) -> None:
    """Export the journal, whole or between two days."""
    days = formats.between(first.date() if first else None, last.date() if last else None)
    journal = open_journal()
    if output and str(output) != "-":
        saving.save(journal, name, days, output)
    elif sys.stdout.isatty() and formats.FORMATS[name].file.endswith((".zip", ".xlsx")):
        raise InvalidInputError("This format is not text. Give -o PATH.")
    else:
        formats.write(journal, name, days, sys.stdout.buffer)
        sys.stdout.buffer.flush()
    if warning := formats.photos_left_out(journal, name, days):
        click.echo(warning, err=True)

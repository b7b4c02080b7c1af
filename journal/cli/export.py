"""`journal export`."""

import datetime as dt
import sys
from pathlib import Path

import click

from journal.cli.opening import open_journal
from journal.cli.terminal import day_option, working
from journal.errors import InvalidInputError
from journal.services.exporting import formats, saving
from journal.services.exporting.contents import Request


@click.command("export")
@click.option(
    "--format",
    "name",
    type=click.Choice(list(formats.FORMATS), case_sensitive=False),
    default="json",
    show_default=True,
)
@click.option("-o", "--output", type=click.Path(path_type=Path), help="Where to write it, if not to standard output.")
@day_option("--from", "first", "The first day to include.")
@day_option("--to", "last", "The last day to include.")
def command(name: str, output: Path | None, first: dt.date | None, last: dt.date | None) -> None:
    """Export the journal, whole or between two days."""
    days, chosen = formats.between(first, last), formats.FORMATS[name]
    path = None if str(output) == "-" else output
    on_screen = path is None and sys.stdout.isatty()
    if on_screen and chosen.file.endswith((".zip", ".xlsx")):
        raise InvalidInputError("This format is not text. Give -o PATH.")
    journal = open_journal()
    with working("Exporting", shown=not on_screen) as progress:
        request = Request(journal, days, progress)
        if path:
            saving.save(name, request, path)
        else:
            chosen.write(request, sys.stdout.buffer)
            sys.stdout.buffer.flush()
    if warning := formats.photos_left_out(name, request):
        click.echo(warning, err=True)

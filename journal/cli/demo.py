"""`journal demo`."""

import os

import click

from journal.cli.serve import run_app, server_options
from journal.services.demo import ONLY_DEMO


@click.command("demo")
@server_options
def command(port: int | None, no_browser: bool) -> None:
    """Open a simulated year, apart from your own journal."""
    os.environ[ONLY_DEMO] = "1"
    run_app(port, no_browser)

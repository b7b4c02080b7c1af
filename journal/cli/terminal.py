"""What commands share: an option for a day, and printing text and progress."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

import click

from journal.model.progress import Progress, unwatched

Command = TypeVar("Command", bound=Callable[..., None])

# Users' text must not be able to move the cursor or retitle the terminal.
_CONTROLS = {code: "\ufffd" for code in (*range(32), *range(127, 160)) if chr(code) not in "\n\t"} | {ord("\r"): ""}


def day_option(flag: str, name: str, meaning: str) -> Callable[[Command], Command]:
    """An option whose value is a date, or None."""
    return click.option(
        flag,
        name,
        type=click.DateTime(["%Y-%m-%d"]),
        callback=lambda context, option, moment: moment and moment.date(),
        metavar="YYYY-MM-DD",
        help=meaning,
    )


def say(text: str, *, err: bool = False) -> None:
    """Print text that may quote a note, a name or a file."""
    click.echo(text.translate(_CONTROLS), err=err)


@contextmanager
def working(doing: str, *, shown: bool = True) -> Iterator[Progress]:
    """A line on the terminal that says how far some work has got, and is wiped when it ends."""

    def show(share: float, doing: str) -> None:
        line = f"{doing}: {share:.0%}" if share else doing and f"{doing}…"
        click.echo(f"\r{line:40}\r", nl=False, err=True)

    progress = show if shown and is_watched() else unwatched
    progress(0, doing)
    try:
        yield progress
    finally:
        progress(0, "")


def is_watched() -> bool:
    """Whether messages go to a person rather than to a file or a program."""
    return sys.stderr.isatty()

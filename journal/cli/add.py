"""`journal add`."""

import datetime as dt
from dataclasses import replace

import click

from journal import clock
from journal.cli.opening import open_journal
from journal.cli.terminal import day_option
from journal.errors import InvalidInputError
from journal.model.episode import Action
from journal.services import episodes


@click.command("add")
@click.argument("note", default="")
@click.option("--reward", type=float, metavar="R", help="How rewarding it was, from -2 to 2.")
@click.option("--did", multiple=True, metavar="NAME", help="A habit that you did. Repeat it for more.")
@click.option("--amount", multiple=True, type=(str, float), metavar="NAME N", help="A habit with its amount.")
@click.option("--state", type=float, metavar="S", help="How you showed up beforehand, from -2 to 2.")
@day_option("--date", "day", "The day, if not today.")
def command(
    note: str,
    reward: float | None,
    did: tuple[str, ...],
    amount: tuple[tuple[str, float], ...],
    state: float | None,
    day: dt.date | None,
) -> None:
    """Log an episode."""
    journal = open_journal()
    actions = (*map(Action, did), *(Action(*pair) for pair in amount))
    blank = episodes.begin(journal, clock.local_now(), day)
    episode = replace(blank, note=note, reward=reward, state=state, actions=actions)
    if episode.is_blank:
        raise InvalidInputError("There is nothing to save. Give a note, --reward, --did or --state.")
    click.echo(f"Saved an episode on {episodes.save(journal, episode).day}.")

"""`journal search`."""

import datetime as dt

import click

from journal.cli.opening import open_journal
from journal.cli.terminal import day_option, say
from journal.model.episode import Episode, Selection
from journal.services import episodes
from journal.services.exporting.contents import found_as_json


@click.command("search")
@click.argument("text")
@click.option("--did", multiple=True, metavar="NAME", help="Only episodes with this habit.")
@click.option("--with", "people", multiple=True, metavar="NAME", help="Only episodes with this person.")
@click.option("--reward", multiple=True, type=click.IntRange(-2, 2), metavar="R", help="Only episodes with this face.")
@day_option("--from", "first", "The first day.")
@day_option("--to", "last", "The last day.")
@click.option("--json", "as_json", is_flag=True, help="Print a list of episodes in the export's shape.")
def command(
    text: str,
    did: tuple[str, ...],
    people: tuple[str, ...],
    reward: tuple[int, ...],
    first: dt.date | None,
    last: dt.date | None,
    as_json: bool,
) -> None:
    """Find episodes that hold every word of TEXT, newest first."""
    selection = Selection(text, did, people, reward, first, last)
    if as_json:
        click.echo(found_as_json(open_journal(), selection))
    else:
        say("\n\n".join(map(_as_text, episodes.find(open_journal(), selection))) or "No episode matches.")


def _as_text(episode: Episode) -> str:
    facts = (
        str(episode.day),
        f"{episode.time:%H:%M}" if episode.time else "",
        "" if episode.felt is None else f"reward {episode.felt:+g}",
        ", ".join(action.name for action in episode.actions),
    )
    return f"{'  '.join(filter(None, facts))}\n{episode.note}".rstrip()

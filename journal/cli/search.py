"""`journal search`."""

import datetime as dt
import json

import click

from journal.cli.opening import open_journal
from journal.exporters.json_format import episode_json
from journal.model.episode import Episode, Selection
from journal.services import episodes

DAY = click.DateTime(["%Y-%m-%d"])
# A note must not be able to move the cursor or retitle the terminal.
_CONTROLS = {code: "\ufffd" for code in (*range(32), *range(127, 160)) if chr(code) not in "\n\t"} | {13: ""}


@click.command("search")
@click.argument("text")
@click.option("--did", multiple=True, metavar="NAME", help="Only episodes with this habit.")
@click.option("--with", "people", multiple=True, metavar="NAME", help="Only episodes with this person.")
@click.option("--reward", multiple=True, type=click.IntRange(-2, 2), metavar="R", help="Only episodes with this face.")
@click.option("--from", "first", type=DAY, metavar="YYYY-MM-DD", help="The first day.")
@click.option("--to", "last", type=DAY, metavar="YYYY-MM-DD", help="The last day.")
@click.option("--json", "as_json", is_flag=True, help="Print a list of episodes in the export's shape.")
def command(
    text: str,
    did: tuple[str, ...],
    people: tuple[str, ...],
    reward: tuple[int, ...],
    first: dt.datetime | None,
    last: dt.datetime | None,
    as_json: bool,
) -> None:
    """Find episodes that hold every word of TEXT, newest first."""
    selection = Selection(text, did, people, reward, first.date() if first else None, last.date() if last else None)
    found = episodes.find(open_journal(), selection)
    if as_json:
        click.echo(json.dumps([episode_json(episode) for episode in found], ensure_ascii=False))
    else:
        click.echo("\n\n".join(map(_as_text, found)).translate(_CONTROLS) or "No episode matches.")


def _as_text(episode: Episode) -> str:
    facts = (
        str(episode.day),
        f"{episode.time:%H:%M}" if episode.time else "",
        "" if episode.felt is None else f"reward {episode.felt:+g}",
        ", ".join(action.name for action in episode.actions),
    )
    return f"{'  '.join(filter(None, facts))}\n{episode.note}".rstrip()

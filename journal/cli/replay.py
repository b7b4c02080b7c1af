"""`journal replay`."""

import json
import textwrap
from typing import Any

import click

from journal.cli.opening import open_journal
from journal.cli.terminal import say
from journal.services import settings
from journal.services.replay.dealing import deal
from journal.services.replay.hand import Card

_EXCERPT = 200  # characters


@click.command("replay")
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list.")
def command(as_json: bool) -> None:
    """List today's episodes to look back on, each with a question."""
    journal = open_journal()
    cards = deal(journal, settings.today(journal))
    if as_json:
        click.echo(json.dumps([_fields(card) for card in cards], ensure_ascii=False, indent=2))
    else:
        say("\n\n".join(map(_lines, cards)) or "There is nothing to replay today.")


def _fields(card: Card) -> dict[str, Any]:
    offer = card.offer
    return {
        "id": card.episode.id,
        "day": card.episode.day.isoformat(),
        "prompt": offer.question,
        "occasion": offer.occasion,
        "status": card.status,
        "note": card.episode.note,
        "reward": offer.reward,
        "expected": offer.expected,
        "surprise": offer.surprise,
        "credits": [{"habit": habit, "days_before": days, "reward": points} for habit, days, points in offer.earlier],
    }


def _lines(card: Card) -> str:
    offer = card.offer
    facts = [
        card.episode.day.isoformat(),
        "not rated" if offer.reward is None else f"reward {offer.reward:+.1f}",
        "" if offer.expected is None else f"expected {offer.expected:+.1f}",
        "" if card.status == "waiting" else card.status,
    ]
    note = " ".join(card.episode.note[: 2 * _EXCERPT].split())
    body = (note if len(note) <= _EXCERPT else note[:_EXCERPT] + "…", offer.question)
    return "  ".join(filter(None, facts)) + "\n" + textwrap.indent("\n".join(filter(None, body)), "  ")

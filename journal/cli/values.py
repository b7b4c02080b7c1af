"""`journal values`."""

import json
from dataclasses import asdict

import click

from journal.cli.opening import open_journal
from journal.cli.terminal import say
from journal.learning.values import Verdict
from journal.model.settings import MAX_DISCOUNT, MAX_LEARNING_RATE
from journal.services import values


@click.command("values")
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list, for scripts.")
@click.option("--discount", type=float, metavar="G", help=f"How far ahead you care, from 0 to {MAX_DISCOUNT}.")
@click.option("--learning-rate", metavar="A", help=f"How fast old days fade, from 0 to {MAX_LEARNING_RATE}, or auto.")
def command(as_json: bool, discount: float | None, learning_rate: str | None) -> None:
    """Show what each habit is worth.

    The options apply to this run only. Without them your saved settings are used.
    """
    instead: dict[str, float | None] = {} if discount is None else {"discount": discount}
    if learning_rate is not None:
        instead["learning_rate"] = _rate(learning_rate)
    rows = values.table(open_journal(), **instead)
    if as_json:
        click.echo(json.dumps([asdict(row) for row in rows], ensure_ascii=False, allow_nan=False, indent=2))
    elif rows:
        say("\n".join([f"{'value':>6}  {'90% interval':<16}  {'verdict':<14}  habit", *map(_line, rows)]))
    else:
        click.echo("There are no habits yet. Log one with: journal add --reward 1 --did Walk")


def _rate(text: str) -> float | None:
    try:
        return None if text.lower() == "auto" else float(text)
    except ValueError:
        raise click.BadParameter(f"{text!r} is neither a number nor auto.", param_hint="--learning-rate") from None


def _line(row: values.Row) -> str:
    """The name comes last, so that long names and wide letters leave the columns straight."""
    measured = row.verdict not in (values.OUTCOME, Verdict.UNMEASURABLE)
    value, interval = (f"{row.value:+z.2f}", f"{row.low:+z.2f} to {row.high:+z.2f}") if measured else ("", "")
    return f"{value:>6}  {interval:<16}  {row.verdict:<14}  {row.habit}"

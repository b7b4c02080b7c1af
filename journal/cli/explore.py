"""`journal explore`."""

import datetime as dt
import json
from typing import Any

import click

from journal.cli.opening import open_journal
from journal.model.journal import Journal
from journal.services import settings
from journal.services.explore import choices, experiments, meter, suggestions
from journal.services.explore.choices import Suggestion


@click.command("explore")
@click.option("--json", "as_json", is_flag=True, help="Print a JSON object, for scripts.")
def command(as_json: bool) -> None:
    """Show the exploration meter, today's suggestions and any experiment."""
    journal = open_journal()
    report = _report(journal, settings.today(journal))
    click.echo(json.dumps(report, ensure_ascii=False, allow_nan=False, indent=2) if as_json else _as_text(report))


def _report(journal: Journal, today: dt.date) -> dict[str, Any]:
    exploring = meter.read(journal, today)
    return {
        "meter": exploring.share or 0.0,
        "target": round(exploring.target, 4),
        "ready": exploring.share is not None,
        "days_explored": exploring.explored,
        "days_counted": exploring.counted,
        "suggestions": [_suggestion(each) for each in suggestions.leading(journal, today)],
        "accepted": [each.suggestion.name for each in choices.waiting(journal, today)],
        "experiment": _experiment(journal, today),
    }


def _suggestion(suggestion: Suggestion) -> dict[str, str]:
    detail = suggestion.idea.detail if suggestion.idea else ""
    return {"name": suggestion.name, "kind": suggestion.kind, "reason": suggestion.reason, "detail": detail}


def _experiment(journal: Journal, today: dt.date) -> dict[str, Any] | None:
    experiment = experiments.current(journal, today)
    if experiment is None or not experiments.is_allowed(journal, experiment.habit):
        return None
    return {
        "habit": experiment.habit,
        "today": {True: "do", False: "skip", None: None}[experiment.assigned(today)],
        "first_day": experiment.day.isoformat(),
        "last_day": (experiment.end - dt.timedelta(1)).isoformat(),
    }


def _as_text(report: dict[str, Any]) -> str:
    measured = f"{report['meter']:.0%} ({report['days_explored']} of {report['days_counted']} recent days)"
    lines = [f"Exploring: {measured if report['ready'] else 'too early to say'}. Target: {report['target']:.0%}."]
    if experiment := report["experiment"]:
        task = (
            f"today is a {experiment['today']} day"
            if experiment["today"]
            else f"it starts on {experiment['first_day']}"
        )
        lines.append(f"Experiment on {experiment['habit']}: {task}.")
    lines += [f"Accepted and waiting: {name}" for name in report["accepted"]]
    for each in report["suggestions"]:
        lines += [
            "",
            f"{each['name']} ({each['kind']})",
            *(f"  {each[part]}" for part in ("detail", "reason") if each[part]),
        ]
    return "\n".join(lines)

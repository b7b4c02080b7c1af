"""Restoring what our own exports hold besides episodes. Whatever is here already stays as it is."""

from dataclasses import replace
from typing import Any

from journal.importers.parsed import Extras
from journal.model.episode import Selection
from journal.model.goal import Goal
from journal.model.records import RECORDS
from journal.model.settings import Settings
from journal.model.text import name_key
from journal.model.transfer import FORMAT, TRACKED
from journal.services.importing import steps
from journal.services.importing.merging import digest
from journal.services.importing.plan import Plan
from journal.store import episodes, imports, records
from journal.store.columns import Connection
from journal.store.imports import Step

GOALS = "goals"  # stored before the episodes, unlike other records, since episodes refer to them


def store_goals(db: Connection, plan: Plan, extras: Extras | None) -> list[Step]:
    """Add the goals that episodes need, and give those episodes the names that their goals have here."""
    here = records.find(db, Goal)
    by_id, by_key = {goal.id: goal.name for goal in here}, {name_key(goal.name): goal.name for goal in here}
    rated = dict.fromkeys(rating.name for change in plan.changes for rating in change.episode.goals)
    names: dict[str, str] = {}
    done = []
    for goal in [*(extras.records[GOALS] if extras else ()), *map(Goal, rated)]:
        if goal.name not in names:
            names[goal.name] = by_id.get(goal.id) or by_key.get(name_key(goal.name), "")
        if not names[goal.name]:
            imports.add_record(db, GOALS, goal)
            names[goal.name] = by_id[goal.id] = by_key[name_key(goal.name)] = goal.name
            done.append(_added(GOALS, goal))
    for place, change in enumerate(plan.changes):
        if any(names[rating.name] != rating.name for rating in change.episode.goals):
            goals = tuple(replace(rating, name=names[rating.name]) for rating in change.episode.goals)
            plan.changes[place] = replace(change, episode=replace(change.episode, goals=goals))
    return done


def store_settings(db: Connection, theirs: Settings) -> list[Step]:
    """A journal with no episodes yet takes on each setting that I have left at its default."""
    before, defaults = records.settings(db), records.as_row(Settings())
    untouched = (name for name, default in defaults.items() if getattr(before, name) == default)
    after = replace(before, **{name: getattr(theirs, name) for name in untouched})
    if after == before or episodes.count(db, Selection(binned=None)):
        return []
    records.put_settings(db, after)
    return [Step(steps.SETTINGS, steps.pack(steps.NewSettings(before, after)))]


def store_records(db: Connection, plan: Plan, extras: Extras, remarks: list[str]) -> list[Step]:
    done = []
    for table in RECORDS:
        here = {record.id for record in imports.stored(db, table)}
        naming = [column for column, target in imports.links(db, table).items() if target == "habits"]
        refused = 0
        for theirs in extras.records[table] if table != GOALS else ():
            named = {column: plan.names(name) for column in naming if (name := getattr(theirs, column))}
            record = replace(theirs, **named)
            if record.id in here:
                continue
            if imports.add_record(db, table, record):
                done.append(_added(table, record))
            else:
                refused += 1
        if refused:
            what = table.replace("_", " ")
            remarks.append(f"Left out {refused:,} {what} that repeat one here, or are about something that is missing.")
    return done


def store_origins(db: Connection, plan: Plan, extras: Extras, import_id: str) -> None:
    """Carry over where the added episodes came from, so that importing those files again adds nothing."""
    added = {None, *(change.episode.id for change in plan.changes if change.before is None)}
    here = imports.live_origin_ids(db)
    sound = (
        origin
        for origin in extras.origins
        if len(origin.marks) == (len(TRACKED) if origin.episode else 0) and len(origin.habits) == len(origin.amounts)
    )
    wanted = [one for one in sound if one.episode in added and one.id not in here and one.source != FORMAT]
    imports.put_origins(db, wanted, import_id)


def record_digest(record: Any) -> str:
    return digest(steps.pack(record))


def _added(table: str, record: Any) -> Step:
    return Step(steps.RECORD, steps.pack(steps.AddedRecord(table, record.id, record_digest(record))))

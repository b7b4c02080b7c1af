"""Taking an import back, without taking away anything that I have added to it since."""

from dataclasses import dataclass, replace

from journal.errors import ConflictError, InvalidInputError
from journal.model.episode import Selection
from journal.model.journal import Journal
from journal.model.records import RECORDS
from journal.model.transfer import Mood, PastImport
from journal.model.wording import counted
from journal.services import backups
from journal.services.importing import steps
from journal.services.importing.extras import GOALS, record_digest
from journal.services.importing.merging import Names, describe, marks, merge
from journal.store import drafts, episodes, habits, imports, photos, records
from journal.store.columns import Connection
from journal.store.database import reading, writing


@dataclass(frozen=True, slots=True)
class Undone:
    """How many episodes an undo removed, put back as they were, and left because I have worked on them."""

    removed: int
    reverted: int
    kept: int

    def __str__(self) -> str:
        parts = [f"{counted(self.removed, 'episode')} removed"]
        parts += [f"{self.reverted:,} put back as before"] if self.reverted else []
        parts += [f"{self.kept:,} kept because you have worked on them since"] if self.kept else []
        return f"{', '.join(parts)}."


def history(journal: Journal) -> list[PastImport]:
    """The imports that can be undone, newest first."""
    with reading(journal) as db:
        return imports.history(db)


def undo(journal: Journal, import_id: str) -> Undone:
    backups.safety_backup(journal, "before undoing an import")
    with writing(journal) as db:
        if import_id not in {past.id for past in imports.history(db)}:
            raise InvalidInputError("There is no such import. It may have been undone already.")
        if later := imports.built_on(db, import_id):
            raise ConflictError(f"The later import of {later} updated some of these episodes. Undo that one first.")
        names = Names(habits.everything(db))
        _drop_records(db, import_id, [table for table in RECORDS if table != GOALS])
        reverted = _revert_updates(db, import_id, names)
        removed, kept = _remove_added(db, import_id, names)
        _drop_records(db, import_id, [GOALS])
        needed = _referred_to(db, "habits")
        for step in imports.steps(db, import_id, steps.HABIT):
            if step.habit and step.habit not in needed:
                imports.drop_habit(db, step.habit)
        _revert_choices(db, import_id)
        imports.drop(db, import_id)
        photos.drop_unused(db)
    return Undone(removed, reverted, kept)


def _drop_records(db: Connection, import_id: str, tables: list[str]) -> None:
    added = [steps.unpack(steps.AddedRecord, step.detail) for step in imports.steps(db, import_id, steps.RECORD)]
    for table in reversed(tables):
        digests = {record.id: record.digest for record in added if record.table == table}
        needed = _referred_to(db, table) if digests else set()
        for record in imports.stored(db, table) if digests else ():
            if record.id not in needed and digests.get(record.id) == record_digest(record):
                imports.drop_record(db, table, record.id)


def _referred_to(db: Connection, target: str) -> set[str]:
    """The ids or names in one table that records refer to."""
    return {
        getattr(record, column)
        for table in RECORDS
        for column, linked in imports.links(db, table).items()
        if linked == target
        for record in imports.stored(db, table)
    }


def _revert_updates(db: Connection, import_id: str, names: Names) -> int:
    reverted = []
    for step in imports.steps(db, import_id, steps.UPDATED):
        update = steps.unpack(steps.Update, step.detail)
        if here := episodes.get(db, update.before.id):
            merged, _ = merge(here, update.after, describe(update.before, update.after), update.before, names)
            imported = set(update.after.pictures) - set(update.before.photos)
            merged = replace(merged, photos=tuple(photo for photo in here.photos if photo not in imported))
            if names.of_episode(merged) == (before := names.of_episode(update.before)):
                order = list(before)
                merged = replace(merged, actions=tuple(sorted(merged.actions, key=lambda one: order.index(one.name))))
            reverted += [merged] if merged != here else []
            imports.put_origins(db, [update.origin], import_id)
    episodes.put(db, reverted)
    return len(reverted)


def _remove_added(db: Connection, import_id: str, names: Names) -> tuple[int, int]:
    added = {step.detail for step in imports.steps(db, import_id, steps.ADDED)}
    origins = {str(origin.episode): origin for origin in imports.origins(db) if origin.id in added}
    needed = _referred_to(db, "episodes")
    untouched = tuple(
        episode.id
        for episode in episodes.select(db, Selection(ids=tuple(origins), binned=None))
        if episode.id not in needed
        and marks(episode) == origins[episode.id].marks
        and names.of_episode(episode) == names.of_origin(origins[episode.id])
        and len(episode.photos) <= len(origins[episode.id].pictures)
    )
    episodes.purge(db, Selection(ids=untouched, binned=None))
    drafts.drop_about(db, untouched)
    return len(untouched), len(origins) - len(untouched)


def _revert_choices(db: Connection, import_id: str) -> None:
    """Put back the kinds of habit, the settings and the mood answers that the import changed."""
    for step in imports.steps(db, import_id, steps.KIND):
        marked = steps.unpack(steps.NewKind, step.detail)
        if (habit := habits.named(db, str(step.habit))) and habit.kind == marked.after:
            habits.put(db, replace(habit, kind=marked.before))
    for step in imports.steps(db, import_id, steps.SETTINGS):
        change, now = steps.unpack(steps.NewSettings, step.detail), records.settings(db)
        still = (name for name, value in records.as_row(change.after).items() if getattr(now, name) == value)
        records.put_settings(db, replace(now, **{name: getattr(change.before, name) for name in still}))
    for step in imports.steps(db, import_id, steps.MOOD):
        answer = steps.unpack(steps.MoodAnswer, step.detail)
        if answer.before is None:
            imports.drop_mood(db, answer.name)
        else:
            imports.put_mood(db, Mood(answer.name, answer.before))

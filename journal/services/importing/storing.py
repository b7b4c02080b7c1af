"""Carrying an import out, in one transaction, and noting each step so that it can be undone."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from journal.errors import InvalidInputError
from journal.importers.moods import mood_key
from journal.importers.parsed import ParsedFile, shown
from journal.importers.questions import Answers
from journal.model.journal import Journal
from journal.model.progress import Progress, unwatched
from journal.model.transfer import PastImport
from journal.services import backups
from journal.services.importing import extras, steps
from journal.services.importing.merging import describe
from journal.services.importing.plan import Change, Plan, Tally, draw_up
from journal.store import episodes, habits, imports, photos
from journal.store.columns import Connection
from journal.store.database import reading, writing
from journal.store.imports import Step

_BATCH = 1000


@dataclass(frozen=True, slots=True)
class Outcome:
    """What an import did."""

    tally: Tally
    past: PastImport | None  # None if it changed nothing
    remarks: list[str]


def _check(parsed: ParsedFile, answers: Answers) -> None:
    """Refuse a file with open questions, or with unreadable rows that I have not agreed to leave out."""
    if parsed.questions:
        raise InvalidInputError(f"Nothing was imported. {parsed.questions[0].text}")
    if parsed.problems and not answers.skip_unreadable:
        raise InvalidInputError(f"Nothing was imported, because of this. {parsed.problems[0]}")


def carry_out(
    journal: Journal, parsed: ParsedFile, answers: Answers, file: str, progress: Progress = unwatched
) -> Outcome:
    """Import a file, all of it or nothing."""
    _check(parsed, answers)
    progress(0, "Backing up")
    backups.safety_backup(journal, "before import")
    remarks: list[str] = []
    try:
        photo_ids = _store_photos(journal, parsed, answers, progress, remarks)
        with writing(journal) as db:
            progress(0, "Comparing with your journal")
            plan = draw_up(db, parsed, answers)
            past = PastImport(
                file.encode(errors="replace").decode(), parsed.format, plan.tally.added, plan.tally.updated
            )
            changed = _store(db, parsed, answers, plan, past, photo_ids, progress, remarks)
    except BaseException:
        if any(entry.pictures for entry in parsed.entries):
            with writing(journal) as db:
                photos.drop_unused(db)
        raise
    return Outcome(plan.tally, past if changed else None, remarks)


def _store(
    db: Connection,
    parsed: ParsedFile,
    answers: Answers,
    plan: Plan,
    past: PastImport,
    photo_ids: Mapping[str, str],
    progress: Progress,
    remarks: list[str],
) -> bool:
    """Store everything, each kind after those that it refers to, and say whether there was anything."""
    imports.put(db, past)
    done = [
        *_store_habits(db, plan),
        *_mark_kinds(db, plan, answers, remarks),
        *extras.store_goals(db, plan, parsed.extras),
    ]
    if parsed.extras:
        done += extras.store_settings(db, parsed.extras.settings)
    for start in range(0, len(plan.changes), _BATCH):
        progress(start / len(plan.changes), "Saving episodes")
        done += _store_episodes(db, plan.changes[start : start + _BATCH], photo_ids, past.id)
    if parsed.extras:
        done += extras.store_records(db, plan, parsed.extras, remarks)
        extras.store_origins(db, plan, parsed.extras, past.id)
    done += _remember_moods(db, parsed, answers)
    imports.put_steps(db, past.id, done)
    if not done:
        imports.drop(db, past.id)
    return bool(done)


def _store_photos(
    journal: Journal, parsed: ParsedFile, answers: Answers, progress: Progress, remarks: list[str]
) -> dict[str, str]:
    """Store the photos first, and return their ids by key. They can take minutes, which no save should wait for.

    No page shows a photo until its episode is stored.
    """
    if not any(entry.pictures for entry in parsed.entries):
        return {}
    with reading(journal) as db:
        changes = draw_up(db, parsed, answers).changes
    wanted = {picture.key: (picture, change.episode.day) for change in changes for picture in change.pictures}
    ids = {}
    for number, (picture, day) in enumerate(wanted.values()):
        progress(number / len(wanted), "Preparing photos")
        try:
            photo = picture.load()
        except ValueError as error:
            remarks.append(f"A photo on {day} was left out. {error}")
            continue
        with writing(journal) as db:
            photos.put(db, [photo])
        ids[picture.key] = photo.id
    return ids


def _store_habits(db: Connection, plan: Plan) -> list[Step]:
    for habit in plan.new_habits:
        habits.put(db, habit)
    return [Step(steps.HABIT, habit=habit.name) for habit in plan.new_habits]


def _mark_kinds(db: Connection, plan: Plan, answers: Answers, remarks: list[str]) -> list[Step]:
    done = []
    for name, kind in answers.kinds.items():
        if (found := habits.named(db, plan.names(name))) is None:
            remarks.append(f"There is no habit called {shown(name)} to mark.")
        elif found.kind != kind:
            habits.put(db, replace(found, kind=kind))
            done.append(Step(steps.KIND, steps.pack(steps.NewKind(found.kind, kind)), habit=found.name))
    return done


def _store_episodes(
    db: Connection, changes: Sequence[Change], photo_ids: Mapping[str, str], import_id: str
) -> list[Step]:
    changes = [_with_photos(change, photo_ids) if change.pictures else change for change in changes]
    episodes.put(db, [change.episode for change in changes])
    imports.put_origins(db, (change.origin for change in changes), import_id)
    return [_step(change) for change in changes]


def _with_photos(change: Change, photo_ids: Mapping[str, str]) -> Change:
    """The change with its photos in place. Its origin forgets any that failed, so a later import tries again."""
    failed = {picture.key for picture in change.pictures} - set(photo_ids)
    added = [photo_ids[picture.key] for picture in change.pictures if picture.key in photo_ids]
    return replace(
        change,
        episode=replace(change.episode, photos=tuple(dict.fromkeys([*change.episode.photos, *added]))),
        origin=replace(change.origin, pictures=tuple(key for key in change.origin.pictures if key not in failed)),
    )


def _step(change: Change) -> Step:
    if change.before is None:
        return Step(steps.ADDED, change.origin.id, change.episode.id)
    after = replace(describe(change.episode, change.origin), pictures=change.episode.photos)
    return Step(steps.UPDATED, steps.pack(steps.Update(*change.before, after)), change.episode.id)


def _remember_moods(db: Connection, parsed: ParsedFile, answers: Answers) -> list[Step]:
    used = {mood_key(label) for label, _ in parsed.ratings}
    known = {mood_key(mood.name): mood for mood in imports.moods(db)}
    given = {mood_key(mood.name): mood for mood in answers.moods if mood_key(mood.name) in used}
    restored = {mood_key(mood.name): mood for mood in parsed.extras.moods} if parsed.extras else {}
    done = []
    for key, mood in (restored | known | given).items():
        if (was := known.get(key)) is None or was.reward != mood.reward:
            imports.put_mood(db, replace(mood, name=(was or mood).name))
            done.append(Step(steps.MOOD, steps.pack(steps.MoodAnswer((was or mood).name, was.reward if was else None))))
    return done

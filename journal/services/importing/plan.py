"""Working out what an import would change, without changing it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from journal.importers.parsed import Entry, ParsedFile, Picture
from journal.importers.questions import Answers
from journal.model.episode import Episode, Selection
from journal.model.habit import Habit
from journal.model.text import name_key
from journal.model.transfer import FORMAT, TRACKED, Origin
from journal.services.importing.matching import match
from journal.services.importing.merging import Names, as_actions, describe, digest, merge
from journal.store import episodes, habits, imports
from journal.store.columns import Connection

_BATCH = 2000


@dataclass(frozen=True, slots=True)
class Change:
    """An episode to store, with its new origin and pictures. An update also has what it replaces."""

    episode: Episode
    origin: Origin
    pictures: tuple[Picture, ...]
    before: tuple[Episode, Origin] | None = None


@dataclass(slots=True)
class Tally:
    """What becomes of the entries of a file. Each is counted once."""

    added: int = 0
    updated: int = 0
    unchanged: int = 0
    kept: int = 0  # they differ, and the version here stays
    deleted: int = 0  # they were imported before and deleted here
    empty: int = 0

    def __str__(self) -> str:
        others = {
            "updated": self.updated,
            "already here": self.unchanged,
            "kept as they are here, though the file differs": self.kept,
            "deleted here and not brought back": self.deleted,
            "empty and left out": self.empty,
        }
        return ", ".join([f"{self.added:,} new", *(f"{count:,} {fate}" for fate, count in others.items() if count)])


@dataclass(slots=True)
class Plan:
    """All that an import would store."""

    names: Names
    changes: list[Change] = field(default_factory=list)
    new_habits: list[Habit] = field(default_factory=list)
    tally: Tally = field(default_factory=Tally)


def draw_up(db: Connection, parsed: ParsedFile, answers: Answers) -> Plan:
    plan = Plan(Names(habits.everything(db)))
    fresh, pairs = match(parsed, imports.origins(db), answers.separate)
    taken = imports.episode_ids(db, Selection(binned=None))
    differing: list[tuple[Entry, Origin, Origin]] = []
    for place, (entry, origin) in enumerate(zip(parsed.entries, fresh, strict=True)):
        if base := pairs.get(place):
            new = _continued(parsed, base, origin)
            if base.episode is None:
                plan.tally.deleted += 1
            elif _same(base, new, plan.names):
                plan.tally.unchanged += 1
            elif origin.as_of < base.as_of:  # an older export must not take back the edits of a newer one
                plan.tally.kept += 1
            else:
                differing.append((entry, base, new))
        elif entry.episode.id in taken:
            differing.append((entry, replace(origin, episode=entry.episode.id, marks=()), origin))
        elif entry.episode.is_blank and not entry.pictures and parsed.extras is None:
            plan.tally.empty += 1
        else:
            _add(plan, entry, origin, taken)
    for (entry, base, new), here in _with_episodes(db, differing):
        if base.marks and parsed.by_habit:
            note = _with_other_lines(entry.episode.note, here.note, parsed)
            fuller = replace(entry, episode=replace(entry.episode, note=note))
            _update(plan, fuller, base, _continued(parsed, base, describe(fuller.episode, new)), here)
        elif base.marks:
            _update(plan, entry, base, new, here)
        elif _same(local := describe(here, new), _continued(parsed, local, new), plan.names):
            plan.tally.unchanged += 1
        else:  # it was written here, so there is no telling which version is the later
            plan.tally.kept += 1
    used = {action.name for change in plan.changes for action in change.episode.actions}
    new_habits = (habit for habit in parsed.habits.values() if habit.name not in plan.names)
    plan.new_habits = [habit for habit in new_habits if habit.name in used or parsed.extras]
    return plan


def _add(plan: Plan, entry: Entry, origin: Origin, taken: set[str]) -> None:
    episode_id = entry.episode.id
    if origin.source != FORMAT:
        # The same entry gets the same id in any journal, so that merging two journals does not double it.
        ids = (digest(repr((origin.slot, origin.marks, origin.habits, copy)), 12) for copy in (0, len(taken)))
        episode_id = next((free for free in ids if free not in taken), episode_id)
    taken.add(episode_id)
    episode, actions = entry.episode, as_actions(plan.names.of_episode(entry.episode))
    if (episode.id, episode.actions) != (episode_id, actions):
        episode = replace(episode, id=episode_id, actions=actions)
    plan.changes.append(Change(episode, replace(origin, episode=episode_id), entry.pictures))
    plan.tally.added += 1


def _update(plan: Plan, entry: Entry, base: Origin, new: Origin, here: Episode) -> None:
    merged, clashed = merge(here, base, new, entry.episode, plan.names)
    pictures = tuple(picture for picture in entry.pictures if picture.key not in base.pictures)
    # Otherwise the origin stays as it is, so that what I changed here goes on counting as mine.
    if merged != here or pictures:
        plan.changes.append(Change(merged, new, pictures, (here, base)))
        plan.tally.updated += 1
    elif clashed:
        plan.tally.kept += 1
    else:
        plan.tally.unchanged += 1


def _with_other_lines(theirs: str, mine: str, parsed: ParsedFile) -> str:
    """The file's note, with the lines of the note here that are about habits that the file lacks."""
    covered = tuple(f"{habit.name}: " for habit in parsed.habits.values())
    lines, given = mine.splitlines(), theirs.splitlines()
    kept = [line for line in lines if line in given or not line.startswith(covered)]
    return "\n".join([*kept, *(line for line in given if line not in kept)])


def _continued(parsed: ParsedFile, base: Origin, origin: Origin) -> Origin:
    """`base` brought up to date, but only in what the file speaks of."""
    done = list(zip(origin.habits, origin.amounts, strict=True))
    if not parsed.lists_all_habits:
        done += [one for one in zip(base.habits, base.amounts, strict=True) if name_key(one[0]) not in parsed.habits]
    versions = zip(TRACKED, base.marks, origin.marks, strict=False)
    return replace(
        origin,
        id=base.id,
        episode=base.episode,
        marks=tuple(now if name in parsed.fields else was for name, was, now in versions),
        habits=tuple(name for name, _ in done),
        amounts=tuple(amount for _, amount in done),
        pictures=tuple(dict.fromkeys([*base.pictures, *origin.pictures])),
    )


def _same(one: Origin, other: Origin, names: Names) -> bool:
    return (one.marks, one.pictures, names.of_origin(one)) == (other.marks, other.pictures, names.of_origin(other))


def _with_episodes(
    db: Connection, found: Sequence[tuple[Entry, Origin, Origin]]
) -> Iterator[tuple[tuple[Entry, Origin, Origin], Episode]]:
    for start in range(0, len(found), _BATCH):
        batch = {str(item[1].episode): item for item in found[start : start + _BATCH]}
        for episode in episodes.select(db, Selection(ids=tuple(batch), binned=None)):
            yield batch[episode.id], episode

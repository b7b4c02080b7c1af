"""Finding out which entries of a file were imported before. Most formats give their entries no id."""

import datetime as dt
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import count, islice

from journal.importers.parsed import Entry, ParsedFile
from journal.model.text import name_key
from journal.model.transfer import FORMAT, TRACKED, Origin
from journal.services.importing.merging import describe

Pairs = dict[int, Origin]  # an earlier origin, by the position of its entry in the file

_NOTE = TRACKED.index("note")
_CONTENT = [TRACKED.index(name) for name in ("reward", "note")]
_key = lru_cache(maxsize=8192)(name_key)
_MOSTLY = 0.8
_ENOUGH = 3  # shared slots, to tell one journal from another
_RIVALS = 30  # origins compared for one entry; people write up to about 14 entries a day


def match(parsed: ParsedFile, earlier: Iterable[Origin], separate: bool) -> tuple[list[Origin], Pairs]:
    """An origin for each entry as it is now, and the earlier origins that entries continue.

    Two journals from one app can share days and times, so each gets a source of its own: "daylio", "daylio#2".
    """
    if parsed.span is None:
        return [], {}
    as_of = parsed.span[1]
    fresh = [_origin(entry, parsed.source, as_of) for entry in parsed.entries]
    by_source = defaultdict(list)
    for origin in earlier:
        # Our own exports are also how lost entries are restored, so from them deleted entries do come back.
        if origin.source.partition("#")[0] == parsed.source and (origin.episode or origin.source != FORMAT):
            by_source[origin.source].append(origin)
    options = []
    for source, origins in by_source.items():
        if parsed.by_habit and (logged := set().union(*map(_habits, origins))) and logged.isdisjoint(parsed.habits):
            continue
        pairs, unchanged = _pair(fresh, origins)
        if parsed.source == FORMAT or _same_journal(fresh, pairs, unchanged, separate):
            options.append((unchanged, len(pairs), source, pairs))
    if options:
        *_, source, pairs = max(options, key=lambda option: option[:2])
    else:
        spare = (f"{parsed.source}#{number}" for number in count(2))
        source, pairs = next(name for name in spare if name not in by_source) if by_source else parsed.source, {}
    return [origin if source == origin.source else replace(origin, source=source) for origin in fresh], pairs


def _origin(entry: Entry, source: str, as_of: dt.date) -> Origin:
    pictures = tuple(picture.key for picture in entry.pictures)
    return describe(entry.episode, Origin(source, entry.slot, as_of, as_of, pictures=pictures))


def _habits(origin: Origin) -> frozenset[str]:
    return frozenset(map(_key, origin.habits))


def _content(origin: Origin) -> Hashable:
    return tuple(origin.marks[place] for place in _CONTENT if origin.marks), _habits(origin)


def _note(origin: Origin) -> str:
    return origin.marks[_NOTE] if origin.marks else ""


def _pair(fresh: Sequence[Origin], earlier: Sequence[Origin]) -> tuple[Pairs, int]:
    """Pair the surest first: unchanged entries, then moved ones, then edited ones. Also counts the unchanged."""
    pairs: Pairs = {}

    def pair_by(key: Callable[[Origin], Hashable], among: Iterable[Origin]) -> None:
        if len(pairs) == min(len(fresh), len(earlier)):
            return
        taken = {origin.id for origin in pairs.values()}
        waiting: defaultdict[Hashable, deque[Origin]] = defaultdict(deque)
        for origin in among:
            if origin.id not in taken:
                waiting[key(origin)].append(origin)
        for place, origin in enumerate(fresh if waiting else ()):
            if place not in pairs and (rivals := waiting.get(key(origin))):
                nearest = max(islice(rivals, _RIVALS), key=_likeness(origin)) if len(rivals) > 1 else rivals[0]
                rivals.remove(nearest)
                pairs[place] = nearest

    pair_by(lambda origin: (origin.slot, _content(origin)), earlier)
    unchanged = len(pairs)
    # An entry whose note is in its slot is surely that entry, so it must not lose its origin to a new neighbour.
    pair_by(lambda origin: (origin.slot, _note(origin)), filter(_note, earlier))
    if unchanged:
        slots = {origin.slot for origin in fresh}
        first, last = min(origin.day for origin in fresh), fresh[0].as_of
        vanished = [one for one in earlier if one.marks and one.slot not in slots and first <= one.day <= last]
        vanished = [one for one in vanished if one.slot.startswith(str(one.day))]  # an id never moves
        pair_by(lambda origin: (_content(origin), _note(origin) or origin.day), vanished)
    pair_by(lambda origin: (origin.slot, _habits(origin)), (origin for origin in earlier if origin.habits))
    pair_by(lambda origin: origin.slot, earlier)
    return pairs, unchanged


def _likeness(origin: Origin) -> Callable[[Origin], int]:
    return lambda other: (
        sum(mine == theirs for mine, theirs in zip(origin.marks, other.marks, strict=False))
        + (origin.amounts == other.amounts)
    )


def _same_journal(fresh: Sequence[Origin], pairs: Pairs, unchanged: int, separate: bool) -> bool:
    """Edits touch a few entries. Where nearly all shared slots tell different stories, it is another journal."""
    if separate:
        return unchanged > _MOSTLY * len(pairs)
    differing = sum(_contradict(fresh[place], origin) for place, origin in pairs.items())
    return len(pairs) < _ENOUGH or differing <= _MOSTLY * len(pairs)


def _contradict(one: Origin, other: Origin) -> bool:
    """Whether two entries share no habit and no note, though both have one or the other."""
    notes, habits = _note(one) and _note(other), one.habits and other.habits
    shared = (notes and _note(one) == _note(other)) or (habits and _habits(one) & _habits(other))
    return bool(notes or habits) and not shared

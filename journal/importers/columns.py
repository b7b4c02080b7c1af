"""Working out what each column of someone's own spreadsheet holds."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from journal.errors import InvalidInputError
from journal.importers.dates import looks_like_date
from journal.importers.numbers import MISSING, Numbers
from journal.importers.parsed import ParsedFile, shown
from journal.importers.questions import Answers, Question, Role
from journal.importers.tables import Table, plain, words
from journal.importers.ticks import TICKS
from journal.model.text import name_key

DATE_NAMES = {"date", "day", "full date", "timestamp", "datetime", "date time", "when", "datum", "fecha", "data"}
DATE_NAMES |= {"dato", "tag", "jour", "dia", "дата", "日期", "日付", "날짜"}
_NAMES: dict[Role, str] = {
    "time": "time, time of day, uhrzeit, zeit, heure, hora, ora, время, 时间",
    "note": "note, notes, comment, comments, journal, diary, entry, text, description, title, thoughts, remarks, "
    "notiz, notizen, kommentar, nota, notas, commentaire, заметка, заметки, 备注, メモ",
    "list": "activities, activity, habits, habit, tags, actions, did, what i did, things i did, aktivitaten, "
    "gewohnheiten, activites, actividades, atividades, attivita, занятия, 活动",
    "state": "state",
    "ignore": "weekday, day, day of week, day of the week, dow, week, month, year, id, no, nr, index, wochentag",
}
_ROLES = {name: role for role, names in _NAMES.items() for name in names.split(", ")}
_MOOD = {"mood", "reward", "happiness", "feeling", "feel", "felt", "wellbeing", "stimmung", "laune", "humeur", "humor"}
_MOOD |= {"animo", "umore", "stemming", "nastroj", "настроение", "心情", "気分", "기분"}
_RATING = {"rating", "score", "day rating", "day score", "daily rating", "overall", "overall rating", "bewertung"}
_RATING |= {"how was your day", "how was my day", "how was today", "well being"}
_FILLERS = {"how", "do", "did", "was", "is", "are", "i", "you", "my", "your", "the", "of", "today", "s", "day", "daily"}
_FILLERS |= {"am", "pm", "overall", "general"}
_FILLERS |= {"average", "avg", "morning", "evening", "score", "rating", "level", "scale", "value", "from"}
_ONLY_ONE: tuple[Role, ...] = ("date", "time", "rating", "state")
_CLOCK = re.compile(r"\d[:.h]\d\d|\d ?[ap]")
_SAMPLE = 300  # cells that a column is judged by


def column_names(table: Table) -> list[str]:
    """A distinct name for every column."""
    names: dict[str, str] = {}
    for place, given in enumerate(table.header):
        name = given or f"Column {place + 1}"
        while name_key(name) in names:
            name = f"{name} ({place + 1})"
        names[name_key(name)] = name
    return list(names.values())


@lru_cache(maxsize=4096)
def bare(name: str) -> str:
    """A column's name without its unit or scale: `Mood (1-5)` and `mood_1_10` are `mood`."""
    return re.split(r"\s*(?:\b\d|\bout of\b)", words(re.split(r"[(\[（]", name)[0]))[0]


def is_mood(name: str) -> bool:
    """Whether a column's name says that it rates the day, with more meaning better."""
    said = set(bare(name).split()) - _FILLERS  # any other word may turn it round, as in "Low mood"
    return (bool(said) and said <= _MOOD) or bare(name) in _RATING


def assign(table: Table, parsed: ParsedFile, answers: Answers) -> None:
    """Give each column its role in `parsed.columns`, and ask where the date or the rating is not obvious."""
    names = column_names(table)
    filled = {name: _sample(table.column(place)) for place, name in enumerate(names)}
    given = {_named(names, wanted): role for wanted, role in answers.columns.items()}
    roles = parsed.columns = {name: given.get(name) or _role(name, filled[name]) for name in names}
    if not table.header[0] and names[0] not in given and roles[names[0]] == "habit":
        roles[names[0]] = "ignore"  # row numbers, as pandas writes them
    for role in _ONLY_ONE:
        if len(chosen := [name for name in given if given[name] == role]) > 1:
            raise InvalidInputError(f"Only one column can be the {role}, not {' and '.join(map(shown, chosen))}.")
    for role in ("time", "state"):
        same = sorted((name for name in names if roles[name] == role), key=lambda name: name not in given)
        roles.update(dict.fromkeys(same[1:], "ignore"))
    dated = [name for name in names if roles[name] == "date"]
    roles.update({name: "ignore" for name in dated if name not in given})
    if "date" not in given.values():
        called = [name for name in dated if bare(name) in DATE_NAMES - {"timestamp"}]
        _settle(parsed, "date", called or dated, dated or names)
    if "rating" not in given.values() and not answers.unrated:
        _find_rating(parsed, {name: cells for name, cells in filled.items() if cells and name not in (*given, *dated)})


def _find_rating(parsed: ParsedFile, free: Mapping[str, Sequence[str]]) -> None:
    """Choose among the columns that are not spoken for, given a sample of each."""
    roles = parsed.columns
    moods = [name for name in free if is_mood(name) and not _mostly_ticks(free[name])]
    numeric = [name for name in free if roles[name] == "habit" and not _mostly_ticks(free[name], "0", "1")]
    worded = [name for name in free if roles[name] == "note" and bare(name) not in _ROLES]
    if moods or numeric or (worded and "habit" not in roles.values()):
        _settle(parsed, "rating", moods, list(dict.fromkeys([*moods, *numeric, *worded])))


def _settle(parsed: ParsedFile, role: Role, likely: Sequence[str], possible: Sequence[str]) -> None:
    if len(likely) == 1:
        parsed.columns[likely[0]] = role
    elif role == "date":
        parsed.ask(Question("date", "Which column holds the date?", options=tuple(possible)))
    else:
        parsed.ask(Question("rating", "Which column rates the day, if any?", options=tuple(possible)))


def _named(names: Sequence[str], wanted: str) -> str:
    for same in (name_key, bare):
        if len(found := [name for name in names if same(name) == same(wanted)]) == 1:
            return found[0]
    raise InvalidInputError(f"There is no one column called {shown(wanted)}. There are {', '.join(map(shown, names))}.")


def _sample(cells: Sequence[str]) -> list[str]:
    filled = [cell for cell in cells if cell.strip()]
    return [cell for cell in filled[:: len(filled) // _SAMPLE + 1] if plain(cell) not in MISSING]


def _mostly_ticks(cells: Sequence[str], *also: str) -> bool:
    return sum(plain(cell) in TICKS or plain(cell) in also for cell in cells) > 0.9 * len(cells)


def is_serial(cell: str) -> bool:
    """Whether a cell could be a date as a bare number: 45292 or 20240101."""
    return bool(re.fullmatch(r"[2-6]\d{4}([.,]\d+)?|(19|20)\d{6}", cell.strip()))


def _role(name: str, cells: Sequence[str]) -> Role:
    def mostly(count: int) -> bool:
        return count > 0 and count >= len(cells) / 2

    if mostly(sum(looks_like_date(cell) or (bare(name) in DATE_NAMES and is_serial(cell)) for cell in cells)):
        return "date"
    find = Numbers().find
    countable = mostly(sum(plain(cell) in TICKS or find(cell) is not None for cell in cells))
    role = _ROLES.get(bare(name) if bare(name) != "day" else words(name))
    misnamed = {
        "time": bool(cells) and not mostly(sum(bool(_CLOCK.search(plain(cell))) for cell in cells)),
        "state": not _fits_our_scale(cells),
        "note": _mostly_ticks(cells, "0", "1"),
        "list": countable,
    }
    if role and misnamed.get(role):
        role = None
    return role or ("habit" if countable else "note" if cells else "ignore")


def _fits_our_scale(cells: Sequence[str]) -> bool:
    found = [Numbers().find(cell.replace(",", ".")) for cell in cells]
    return all(quantity is not None and abs(quantity.value) <= 2 for quantity in found)


def is_note(name: str) -> bool:
    return _ROLES.get(bare(name)) == "note"

"""Mood names, and the rewards that they stand for."""

from collections import Counter
from collections.abc import Iterable, Mapping

from journal.importers import limits
from journal.importers.parsed import ParsedFile, shown
from journal.importers.questions import Answers, Question
from journal.importers.tables import plain
from journal.model.episode import BEST
from journal.model.text import check_name, tidy_name

# Daylio's own five, best first, in the languages in which they have been seen.
STOCK = ("rad", "good", "meh", "bad", "awful")
_TRANSLATED = (
    ("alla grande", "bene", "così così", "male", "malissimo"),
    ("super", "bien", "mouais", "mauvais", "horrible"),
    ("wspaniale", "dobrze", "tak sobie", "źle", "okropnie"),
)


def mood_key(name: str) -> str:
    return plain(name).replace("’", "'") or name.strip()


def stock_rewards(names: Iterable[str]) -> dict[str, float]:
    """Daylio's own moods in a file's language. In an English file, "super" is someone's own mood."""
    used = set(map(mood_key, set(names))) - {""}
    languages = [five for five in _TRANSLATED if len(used & set(five)) >= 3 or (len(used) > 1 and used <= set(five))]
    return {name: float(BEST - place) for five in (STOCK, *languages) for place, name in enumerate(five)}


def answered(answers: Answers) -> dict[str, float]:
    return {mood_key(mood.name): float(mood.reward) for mood in answers.moods}


class Moods:
    """Turns the mood names of one file into rewards, and asks about those that nobody has explained."""

    def __init__(self, parsed: ParsedFile, answers: Answers, known: Mapping[str, float]) -> None:
        self._parsed = parsed
        parsed.mood_names = True
        self._rewards = {**known, **answered(answers)}
        self._spelling: dict[str, str] = {}
        self._unknown: Counter[str] = Counter()

    def read(self, name: str) -> float | None:
        if not name.strip():
            return None
        check_name(name)
        key = mood_key(name)
        label = self._spelling.setdefault(key, tidy_name(name))
        limits.MOODS.check(len(self._spelling))
        if key not in self._rewards:
            self._unknown[label] += 1
            return None
        self._parsed.ratings[label, self._rewards[key]] += 1
        return self._rewards[key]

    def ask(self) -> None:
        for name, count in self._unknown.most_common():
            times = "once" if count == 1 else f"{count:,} times"
            self._parsed.ask(Question("mood", f"How rewarding is {shown(name)}? Used {times}.", name))

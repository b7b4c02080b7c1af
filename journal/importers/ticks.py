"""The ways in which people mark a habit as done or not done."""

from journal.errors import InvalidInputError
from journal.importers.numbers import MISSING
from journal.importers.parsed import shown
from journal.importers.tables import plain

_YES = (
    "x × y yes true t done did ok ✓ ✔ ☑ ✅ √ v ● • * + j ja wahr oui vrai si sí sì sim verdadero vero tak да 是 はい ○"
)
_NO = "n no false f not missed skip skipped ✗ ✘ ☐ ❌ nein nee nej falsch non faux falso não nie нет 否 いいえ"
TICKS = dict.fromkeys(_YES.split(), True) | dict.fromkeys([*_NO.split(), "not done", *MISSING], False)
_FLAGS = TICKS | {"1": True, "0": False}  # in a column that holds no amounts


def read_tick(cell: str) -> bool:
    if (found := _FLAGS.get(plain(cell))) is None:
        raise InvalidInputError(f"{shown(cell)} is neither yes nor no.")
    return found

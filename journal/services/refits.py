"""The learner run on something other than the whole journal: an earlier stretch of it, or other ratings."""

from collections.abc import Hashable

from journal.learning.diary import Diary
from journal.learning.fit import fit
from journal.learning.values import HabitValue
from journal.model.journal import Journal
from journal.services.cache import remembered
from journal.services.learning import digest


def values(journal: Journal, name: Hashable, diary: Diary, rate: float | None, discount: float) -> list[HabitValue]:
    """Every habit's value in a diary. Only these are kept, and not the fit, until that diary reads differently."""
    return remembered(journal, name, (digest(diary), rate, discount), lambda: fit(diary, rate).values(discount))

"""Getting hold of the real journal."""

from journal.config import journal_home
from journal.model.journal import Journal


def real_journal() -> Journal:
    return Journal(journal_home())

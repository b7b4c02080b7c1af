"""How commands get at the journal."""

from journal.model.journal import Journal
from journal.services.access import real_journal


def open_journal() -> Journal:
    return real_journal()

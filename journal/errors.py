"""Errors that a person can act on. The command and the app show their message and no traceback."""


class JournalError(Exception):
    """Something went wrong, nothing was lost, and the message says what to do."""


class InvalidInputError(JournalError, ValueError):
    """A value or file that the journal cannot accept."""


class ConflictError(JournalError):
    """The record changed elsewhere after it was read, so saving would overwrite that change."""


class StorageError(JournalError):
    """The journal's files cannot be read or written just now."""


class UnusableJournalError(StorageError):
    """The database is damaged or comes from a newer version. It has been left untouched."""


class LockedError(JournalError):
    """The journal is encrypted, and no passphrase or a wrong one was given."""

"""Bringing a file into the journal: matching it to earlier imports, previewing, storing and undoing."""

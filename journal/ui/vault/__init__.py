"""Backups, the lock, and what to show when the journal cannot be opened."""

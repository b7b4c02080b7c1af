"""The handle that every service takes."""

import hashlib
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Journal:
    """Where a journal lives and what opens it. It holds no connection, so threads can share it."""

    home: Path
    key: bytes | None = field(default=None, repr=False)  # the raw database key, if it is encrypted
    demo: bool = False
    former_keys: tuple[bytes, ...] = field(default=(), repr=False)  # for backups that were away when the key changed

    @property
    def path(self) -> Path:
        return self.home / "journal.db"

    @property
    def backup_folder(self) -> Path:
        return self.home / "backups"

    @property
    def aside_folder(self) -> Path:
        """Where a database that could not be used is kept, once something else has taken its place."""
        return self.home / "set-aside"

    @property
    def certificate_folder(self) -> Path:
        return self.home / "https"

    @property
    def keys(self) -> tuple[bytes, ...]:
        """Every key that it has had, newest first."""
        return (self.key, *self.former_keys) if self.key else self.former_keys

    @property
    def tag(self) -> str:
        """Tells this journal from others that the same browser has seen at the same address."""
        return "demo" if self.demo else hashlib.sha256(bytes(self.home)).hexdigest()[:12]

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

    @property
    def path(self) -> Path:
        return self.home / "journal.db"

    @property
    def tag(self) -> str:
        """Tells this journal from others that the same browser has seen at the same address."""
        return "demo" if self.demo else hashlib.sha256(bytes(self.home)).hexdigest()[:12]

"""Settings that belong to this computer. They are not in the database, so no export or restore carries them."""

import json
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from journal.model.journal import Journal
from journal.store import files

FILE = "machine.json"


@dataclass(frozen=True, slots=True)
class Machine:
    idle_minutes: int = 15  # 0 never locks
    second_folder: str = ""
    earlier_folders: tuple[str, ...] = ()  # once the second folder: they get no new backups, but are still looked after
    backup_problem: str = ""  # why the last backup fell short
    damage_found: bool = False  # by the last backup, in the journal itself


def load(journal: Journal) -> Machine:
    try:
        return Machine(**json.loads((journal.home / FILE).read_bytes()))
    except (OSError, ValueError, TypeError):
        return Machine()


def change(journal: Journal, **changes: Any) -> None:
    """The caller holds `locks.tending`."""
    before = load(journal)
    if (after := replace(before, **changes)) != before:
        files.write(journal.home / FILE, json.dumps(asdict(after), indent=2).encode())


def backup_folders(journal: Journal) -> list[Path]:
    """Every folder that has been given backups, whether or not it is within reach now."""
    chosen = load(journal)
    return [journal.backup_folder, *(Path(name) for name in (chosen.second_folder, *chosen.earlier_folders) if name)]

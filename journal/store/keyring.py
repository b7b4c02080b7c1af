"""The file that says whether a journal is encrypted, and holds its keys in wrapped form. See sealing.py."""

import hashlib
import json
from dataclasses import asdict, dataclass
from pathlib import Path

from journal.errors import LockedError, StorageError
from journal.model.journal import Journal
from journal.store import files

FILE = "keys.json"
KEY_BYTES = 32


@dataclass(frozen=True, slots=True)
class Keyring:
    """Bytes are in hex. The default is that of a journal that has never had a passphrase."""

    fingerprint: str = ""  # of the database key; empty if there is no passphrase
    salt: str = ""
    by_passphrase: str = ""
    recovery_public_key: str = ""
    by_recovery_key: str = ""
    former_keys: str = ""  # end to end, and wrapped in the database key if there is one
    converting: bool = False  # some files may still be under the previous key
    format: int = 1


def fingerprint(key: bytes | None) -> str:
    return hashlib.sha256(key).hexdigest()[:32] if key else ""


def handle(home: Path, key: bytes | None, former: bytes) -> Journal:
    return Journal(home, key, former_keys=tuple(former[at : at + KEY_BYTES] for at in range(0, len(former), KEY_BYTES)))


def plain_handle(home: Path, ring: Keyring) -> Journal:
    """The journal of a keyring that has no passphrase, and so holds its former keys unwrapped."""
    return handle(home, None, bytes.fromhex(ring.former_keys))


def load(home: Path) -> Keyring:
    """The keyring in a folder. If a journal's own is lost, the copy among its backups serves."""
    unreadable = None
    for path in (home / FILE, Journal(home).backup_folder / FILE):
        try:
            return Keyring(**json.loads(path.read_bytes()))
        except (FileNotFoundError, NotADirectoryError):
            pass
        except (OSError, ValueError, TypeError):
            unreadable = unreadable or path
    if unreadable:
        raise StorageError(f"{unreadable} cannot be read. Put a copy from a backup folder in its place.")
    return Keyring()


def save(folder: Path, ring: Keyring) -> None:
    path, content = folder / FILE, json.dumps(asdict(ring), indent=2).encode()
    if ring != Keyring() and not (path.exists() and path.read_bytes() == content):
        files.write(path, content)


def require_current(journal: Journal) -> Keyring:
    """Refuse a handle from before the passphrase was last set, changed or removed."""
    ring = load(journal.home)
    if ring.fingerprint != fingerprint(journal.key):
        raise LockedError("The journal's passphrase has just been set, changed or removed. Open it again.")
    return ring

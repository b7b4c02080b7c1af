"""Writing an export to disk, for its owner's eyes only. It appears whole or not at all."""

import os
import shutil
import tempfile
from pathlib import Path

from journal.errors import InvalidInputError
from journal.exporters import markdown
from journal.model.journal import Journal
from journal.services.exporting import contents
from journal.services.exporting.contents import Request
from journal.services.exporting.formats import FORMATS
from journal.store import keyring, machine

_UNFINISHED = ".hindsight-unfinished-"  # beside the export, so that no text strays to a shared temporary folder


def save(name: str, request: Request, path: Path) -> None:
    """Export to a file, or for Markdown to a new folder unless the name ends in .zip."""
    if path.exists() and not (path.is_file() or path.is_dir()):  # a pipe or a device, which must not be replaced
        with path.open("wb") as stream:
            FORMATS[name].write(request, stream)
        return
    target = path.resolve()
    if _is_own(request.journal, target):
        raise InvalidInputError(f"{path} is one of the journal's own files or folders. Choose another name.")
    if not target.parent.is_dir():
        raise InvalidInputError(f"There is no folder {path.parent}.")
    if name == "markdown" and target.suffix.lower() != ".zip":
        _save_folder(request, target)
    elif target.is_dir():
        raise InvalidInputError(f"{path} is a folder. Give the name of a file.")
    else:
        _save_file(name, request, target)


def _is_own(journal: Journal, target: Path) -> bool:
    """Whether this is the database, its keys or a backup, none of which an export may replace."""
    folders = (journal.backup_folder, journal.aside_folder, journal.certificate_folder)
    named = target.name.startswith((journal.path.name, keyring.FILE, machine.FILE)) or target.suffix == ".lock"
    at_home = named and target.parent == journal.home.resolve()
    return at_home or any(target.is_relative_to(folder.resolve()) for folder in folders)


def _save_file(name: str, request: Request, target: Path) -> None:
    handle, unfinished = tempfile.mkstemp(dir=target.parent, prefix=_UNFINISHED)
    try:
        with os.fdopen(handle, "wb") as stream:
            FORMATS[name].write(request, stream)
            stream.flush()
            os.fsync(handle)
        Path(unfinished).replace(target)
    finally:
        Path(unfinished).unlink(missing_ok=True)


def _save_folder(request: Request, target: Path) -> None:
    # A vault's own daily notes have the very names that this export uses.
    if target.is_file() or (target.exists() and any(target.iterdir())):
        raise InvalidInputError(f"{target} exists already. Give a new or empty folder, so that no note is overwritten.")
    unfinished = Path(tempfile.mkdtemp(dir=target.parent, prefix=_UNFINISHED))
    try:
        with contents.read(request) as held:
            for name, data in markdown.files(held):
                file = unfinished / name
                file.parent.mkdir(0o700, exist_ok=True)
                file.touch(0o600)
                file.write_bytes(data)
        if target.exists():
            target.rmdir()
        unfinished.rename(target)
    finally:
        shutil.rmtree(unfinished, ignore_errors=True)

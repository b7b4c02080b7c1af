"""Getting at the bytes, text and JSON of a file, a zip or a folder, within the limits.

Nothing is ever unpacked to disk, so the names in a zip cannot reach the file system.
"""

import codecs
import io
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO, Any

import chardet
from pydantic_core import from_json

from journal.errors import InvalidInputError
from journal.importers import limits
from journal.importers.parsed import shown
from journal.model.transfer import FORMAT

# What Windows, Excel and macOS save text as.
_ENCODINGS = (
    "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1250", "cp1251", "cp1252", "cp1253",
    "cp1254", "cp1255", "cp1256", "cp1257", "cp874", "cp932", "cp949", "gb18030", "big5", "mac-roman",
)  # fmt: skip
_CHUNK = 1 << 20


@dataclass(frozen=True, slots=True)
class File:
    """A file on its own, or one inside a zip or a folder."""

    path: PurePosixPath
    size: int
    load: Callable[[], bytes]

    def read(self, limit: limits.Limit) -> bytes:
        limit.check(self.size)
        return self.load()

    @property
    def name(self) -> str:
        """The last part of the path, in lower case."""
        return self.path.name.lower()


def as_utf8(data: bytes, encoding: str | None) -> tuple[bytes, str]:
    """Text in any encoding as UTF-8, with the encoding that it had. As a string, one emoji would quadruple it."""
    encoding = encoding or chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)["encoding"]
    try:
        return data.decode(encoding or "utf-8").encode().removeprefix(codecs.BOM_UTF8), encoding or "utf-8"
    except UnicodeError:
        raise InvalidInputError(
            f"This file is not text in {encoding or 'any known encoding'}. Save it as UTF-8 and try again."
        ) from None
    except LookupError:
        raise InvalidInputError(f"There is no text encoding called {encoding}.") from None


def read_text(file: File, encoding: str | None) -> str:
    return as_utf8(file.read(limits.TEXT), encoding)[0].decode()


def parse_json(data: bytes) -> Any:
    # Counted first, because a small value takes fifty times its length in memory.
    limits.CONTAINERS.check(data.count(b"{") + data.count(b"["))
    # Our own exports repeat a few short values, which the parser shares, so more of them fit.
    (limits.CELLS if f'"{FORMAT}"'.encode() in data[:100] else limits.VALUES).check(data.count(b","))
    try:
        return from_json(data)
    except ValueError as error:
        if "recursion limit" in str(error):
            limits.NESTING.check(float("inf"))
        raise InvalidInputError(f"This file's JSON is damaged: {error}.") from None


def read_json(file: File) -> Any:
    return parse_json(as_utf8(file.read(limits.JSON), None)[0])


def in_folder(folder: Path) -> list[File]:
    paths = list(islice(folder.rglob("*"), limits.MEMBERS.most + 1))
    limits.MEMBERS.check(len(paths))
    return _without_clutter(
        File(PurePosixPath(path.relative_to(folder).as_posix()), path.stat().st_size, path.read_bytes)
        for path in sorted(paths)
        if path.is_file()
    )


def in_zip(stream: IO[bytes]) -> list[File]:
    with _unzipping("This zip"):
        archive = zipfile.ZipFile(_SmallReads(stream))
    members = [member for member in archive.infolist() if not member.filename.endswith("/")]
    limits.MEMBERS.check(len(members))
    limits.ARCHIVE.check(sum(member.file_size for member in members))
    for member in members:
        if member.file_size > limits.SWELLING_FROM:
            limits.SWELLING.check(member.file_size / max(member.compress_size, 1))
        # The other methods unpack a block in one go, however much it swells.
        if member.flag_bits & 1 or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InvalidInputError("This zip has a password or unusual compression. Unzip it and import the folder.")
    return _without_clutter(
        File(PurePosixPath(member.filename.replace("\\", "/")), member.file_size, partial(_unpack, archive, member))
        for member in members
    )


def _without_clutter(files: Iterator[File]) -> list[File]:
    """Files other than those that macOS adds to a zip or a folder."""
    return [file for file in files if "__MACOSX" not in file.path.parts and not file.name.startswith(".")]


def _unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    # In chunks, so that a member that understates its size is cut off at that size.
    with _unzipping(f"{shown(member.filename)} in this zip"), archive.open(member) as stream:
        return b"".join(iter(partial(stream.read, _CHUNK), b""))


@contextmanager
def _unzipping(what: str) -> Iterator[None]:
    try:
        yield
    except limits.LimitError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, OverflowError, NotImplementedError, OSError):
        raise InvalidInputError(f"{what} is damaged or cut short. Export or download it again.") from None


class _SmallReads(io.RawIOBase):
    """A stream that refuses a huge read. ZipFile reads its whole list of files at once, before it can be counted."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream

    def read(self, size: int = -1) -> bytes:
        limits.LISTING.check(size)
        return self._stream.read(size)

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        return self._stream.seek(offset, whence)

    def seekable(self) -> bool:
        return True

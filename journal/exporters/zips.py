"""Zips that are the same bytes for the same content, and unpack into files that only their owner can read."""

import stat
import zipfile
from collections.abc import Iterable
from dataclasses import replace
from typing import IO

from journal.exporters import json_format
from journal.model.transfer import ARCHIVE_JOURNAL, ARCHIVE_PHOTO, Contents


def write_archive(contents: Contents, out: IO[bytes]) -> None:
    """The JSON export, with its photos as files beside it."""
    with zipfile.ZipFile(out, "w") as archive:
        with archive.open(_member(ARCHIVE_JOURNAL), "w") as text:
            json_format.write(replace(contents, photos=()), text)
        for photo in contents.photos:
            archive.writestr(_member(ARCHIVE_PHOTO.format(photo.id)), photo.data)


def write_files(files: Iterable[tuple[str, bytes]], out: IO[bytes]) -> None:
    with zipfile.ZipFile(out, "w") as archive:
        for name, data in files:
            archive.writestr(_member(name), data)


def _member(name: str) -> zipfile.ZipInfo:
    member = zipfile.ZipInfo(name)
    member.compress_type = zipfile.ZIP_STORED if name.endswith(".jpg") else zipfile.ZIP_DEFLATED
    member.external_attr = (stat.S_IFREG | 0o600) << 16
    return member

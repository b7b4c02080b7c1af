"""Telling what a file is from its content, and handing it to the importer for that format."""

import codecs
import io
import re
from collections.abc import Sequence
from pathlib import Path, PurePosixPath
from typing import IO, Any

from journal.errors import InvalidInputError
from journal.importers import (
    day_one,
    daylio_backup,
    daylio_csv,
    files,
    jrnl,
    limits,
    loop,
    own_json,
    own_sheet,
    pixels,
    spreadsheet,
    tables,
    workbooks,
)
from journal.importers.documents import lower_keys
from journal.importers.files import File
from journal.importers.parsed import ParsedFile, shown
from journal.importers.questions import Answers, Question
from journal.model.text import name_key
from journal.model.transfer import ARCHIVE_JOURNAL

_UNKNOWN = (
    "This is not a file that Hindsight can import. It reads Daylio, Loop Habit Tracker, Pixels, Day One and jrnl "
    "exports, spreadsheets (CSV or xlsx) with a column of dates, and its own exports."
)
_REFUSED: dict[bytes | tuple[bytes, ...], str] = {
    (b"gAAAA", b"JRNLv"): "This jrnl journal is encrypted. Run `jrnl --format json > jrnl.json` and import that.",
    b"\xd0\xcf\x11\xe0": "This is an old or password-protected Excel file. Save it as xlsx or CSV and import that.",
    b"SQLite format 3": "This is a database. Import a CSV or JSON export, or restore it if it is a Hindsight backup.",
}
_FENCE = re.compile(rb"```\w*\r?\n")
_START = 500  # bytes that tell what a file is
_JSON = re.compile(rb'\s*(?://.*\s*)?(\{\s*["}]|\[\s*[\[\]{])')


def read(source: Path | IO[bytes], answers: Answers) -> ParsedFile:
    """Read a folder, or a stream that stays open for as long as its pictures are needed."""
    try:
        if isinstance(source, Path):
            return _from_files(files.in_folder(source), answers)
        return _from_stream(source, answers)
    except MemoryError:
        raise InvalidInputError("This file needs more memory than there is. Import it in parts.") from None


def _from_stream(source: IO[bytes], answers: Answers) -> ParsedFile:
    size = source.seek(0, io.SEEK_END)
    limits.ARCHIVE.check(size)
    source.seek(0)
    start = source.read(16)
    source.seek(0)
    if not start.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        may_be_json = start.lstrip(codecs.BOM_UTF8 + b" \r\n").startswith((b"{", b"[", b"e"))  # "{" is "e" in base64
        return _from_file(
            File(PurePosixPath(), size, source.read), answers, limits.JSON if may_be_json else limits.TEXT
        )
    members = files.in_zip(source)
    if not any(str(file.path) == "xl/workbook.xml" for file in members):
        return _from_files(members, answers)
    return _from_workbook(workbooks.read(source, members), answers)


def _from_file(file: File, answers: Answers, limit: limits.Limit) -> ParsedFile:
    data = file.read(limit)
    for starts, advice in _REFUSED.items():
        if data.startswith(starts):
            raise InvalidInputError(advice)
    data, encoding = files.as_utf8(data, answers.encoding)
    guessed = not encoding.lower().startswith("utf") and not data.isascii()
    if fenced := _FENCE.match(data):  # as copied from a chat or a web page
        data = data[fenced.end() :].rstrip().removesuffix(b"```")
    if _JSON.match(data[:_START]):
        document = files.parse_json(data)
        del data  # it can be hundreds of megabytes
        parsed = _from_json(document, (), answers)
    elif daylio_backup.is_encoded(data[:_START]):
        parsed = daylio_backup.read(daylio_backup.unwrap(data), (), answers)
    else:
        limits.TEXT.check(len(data))
        parsed = _from_text(data.decode(), answers)
    if guessed:
        parsed.guessed_encoding = True
        parsed.remarks.append(f"The text was read as {encoding}. If letters look wrong, give its encoding.")
    return parsed


def _from_text(text: str, answers: Answers) -> ParsedFile:
    if not text or text.isspace():
        raise InvalidInputError("This file is empty.")
    if jrnl.is_text(text):
        return jrnl.read_text({"": text}, answers)
    if (parsed := _from_grid(tables.from_csv(text), answers)) is None:
        raise InvalidInputError(_UNKNOWN)
    return parsed


def _from_json(document: Any, beside: Sequence[File], answers: Answers) -> ParsedFile:
    if isinstance(document, list):
        if pixels.recognise(document):
            return pixels.read(document, answers)
    elif "episodes" in document:
        return own_json.read(document, beside)
    elif "dayEntries" in document:
        return daylio_backup.read(document, beside, answers)
    elif day_one.recognise(document):
        return day_one.read({"": document}, beside)
    elif isinstance(entries := lower_keys(document).get("entries"), list):
        return jrnl.read_json(entries, answers)
    raise InvalidInputError(_UNKNOWN)


def _from_grid(grid: tables.Grid, answers: Answers) -> ParsedFile | None:
    loop.refuse_part(grid)
    for kind in (own_sheet, daylio_csv, spreadsheet):
        if table := kind.recognise(grid):
            parsed: ParsedFile = kind.read(table, answers)
            return parsed
    return None


def _from_workbook(sheets: dict[str, tables.Grid], answers: Answers) -> ParsedFile:
    found = {name: table for name, grid in sheets.items() if (table := spreadsheet.recognise(grid))}
    # A cover sheet may mention a date, but it has no column of them.
    dated = [name for name, table in found.items() if spreadsheet.names_its_dates(table)] or list(found)
    if answers.sheet is not None:
        dated = [name for name in found if name_key(name) == name_key(answers.sheet)]
        if not dated:
            raise InvalidInputError(f"There is no sheet called {shown(answers.sheet)} with a column of dates.")
    if len(dated) > 1:
        question = Question("sheet", "Which sheet should be imported?", options=tuple(dated))
        return ParsedFile("Spreadsheet", spreadsheet.SOURCE, questions=[question])
    if not dated or (parsed := _from_grid(sheets[dated[0]], answers)) is None:
        raise InvalidInputError("No sheet in this workbook has a column of dates with a day, a month and a year.")
    if len(sheets) > 1:
        parsed.remarks.append(f"Only the sheet {shown(dated[0])} is read.")
    return parsed


def _from_files(members: Sequence[File], answers: Answers) -> ParsedFile:
    exports = [file for file in members if file.name in (daylio_backup.MEMBER, loop.HABITS, ARCHIVE_JOURNAL)]
    named = {file.name: file for file in exports}
    if len(exports) > 1:
        raise InvalidInputError("This holds more than one export. Import them one at a time.")
    if backup := named.get(daylio_backup.MEMBER):
        return daylio_backup.read(daylio_backup.unwrap(backup.read(limits.JSON)), members, answers)
    if habits := named.get(loop.HABITS):
        return loop.read(habits, members, answers)
    if days := jrnl.in_folder(members):
        limits.TEXT.check(sum(file.size for file in days))
        return jrnl.read_text({str(file.path): files.read_text(file, answers.encoding) for file in days}, answers)
    listed = [file for file in members if file.name.endswith(".json")]
    limits.JSON.check(sum(file.size for file in listed))
    documents = {str(file.path): files.read_json(file) for file in listed}
    if journals := {name: document for name, document in documents.items() if day_one.recognise(document)}:
        return day_one.read(journals, members)
    if exports and isinstance(own := documents[str(exports[0].path)], dict):
        return _from_json(own, members, answers)
    if len(members) == 1 and members[0].name.endswith((".csv", ".json", ".txt")):
        return _from_file(members[0], answers, limits.JSON)
    raise InvalidInputError(_UNKNOWN)

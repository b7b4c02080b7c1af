"""An xlsx workbook as grids of text, so that it is read by the same rules as CSV."""

import datetime as dt
import math
import re
import warnings
from collections.abc import Sequence
from contextlib import suppress
from typing import IO
from xml.parsers import expat

from journal.errors import InvalidInputError
from journal.importers import limits
from journal.importers.files import File
from journal.importers.tables import Grid, filled

_MEDIA = (".png", ".jpg", ".jpeg", ".gif", ".emf", ".wmf")


def read(stream: IO[bytes], members: Sequence[File]) -> dict[str, Grid]:
    """The visible sheets of a workbook, by name."""
    import openpyxl

    parts = [file for file in members if not file.name.endswith(_MEDIA)]
    limits.TEXT.check(sum(file.size for file in parts))
    try:
        for part in parts:
            _check_shape(part.load())
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which do not matter here
            book = openpyxl.load_workbook(stream, read_only=True, data_only=True, keep_links=False)
            grids = {}
            for sheet in book.worksheets:
                if sheet.sheet_state == "visible":
                    sheet.reset_dimensions()  # some programs write them wrongly
                    grids[sheet.title] = Grid(filled(list(map(_text, row)) for row in sheet.values))
            return grids
    except limits.LimitError:
        raise
    except Exception:  # openpyxl has no error type of its own for damaged files
        raise InvalidInputError("This workbook is damaged. Open it in a spreadsheet and save it again.") from None


def _check_shape(part: bytes) -> None:
    """Refuse XML that would swell in memory: openpyxl builds each row, however deep or wide, before yielding it."""
    inside: list[int] = []  # how many elements there were at the start of each one that is open
    count = 0

    def opened(name: str, attributes: object) -> None:
        nonlocal count
        count += 1
        inside.append(count)
        if len(inside) > 2:  # the root, then the list of rows, then a row
            limits.NESTING.check(len(inside))
            limits.ROW_ELEMENTS.check(count - inside[2])
        limits.ELEMENTS.check(count)

    parser = expat.ParserCreate()
    parser.StartElementHandler = opened
    parser.EndElementHandler = lambda name: inside.pop()
    parser.EntityDeclHandler = lambda *declared: limits.ELEMENTS.check(math.inf)
    with suppress(expat.ExpatError):  # a part that is not XML, or damage that openpyxl will meet
        parser.Parse(part, True)


def _text(value: object) -> str:
    match value:
        case None:
            return ""
        case str():  # Excel's escape for control characters
            return re.sub(r"_x(00[01][0-9A-F]|FFF[EF])_", lambda code: chr(int(code[1], 16)), value)
        case float() if re.fullmatch(r"-?\d+\.\d{3}", repr(value)):
            return f"{value}0"  # so that 1.234 cannot be taken for a thousand and more
        case dt.datetime() if value.time() == dt.time():
            return value.date().isoformat()
        case dt.timedelta():
            return repr(round(value.total_seconds() / 3600, 4)) + "0 h"
    return str(value)

"""Keeping diary text out of the server's log and out of temporary files.

An exception's message, a warning, or a value put into a log line can quote anything that the user wrote. So the log
gets the kind of fault and where in the code it happened, and none of those.
"""

import logging
import sys
import threading
import traceback
import warnings
from typing import Any

from starlette.formparsers import MultiPartParser
from streamlit import config

from journal.errors import LockedError, StorageError


def install() -> None:
    MultiPartParser.spool_max_size = 0  # no limit: an upload would else spill into a temporary file after 1 MB
    config.set_option("logger.enableRich", False)  # rich prints exceptions itself, past the logging module
    logging.setLogRecordFactory(DiscreetRecord)
    warnings.formatwarning = lambda message, category, filename, lineno, line=None: (
        f"{filename}:{lineno}: {category.__name__}\n"
    )
    threading.excepthook = lambda failure: print(outline(failure.exc_value), file=sys.stderr)


class DiscreetRecord(logging.LogRecord):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.exc_info:
            self.exc_text, self.exc_info = outline(self.exc_info[1]), None

    def getMessage(self) -> str:  # noqa: N802
        if not isinstance(self.msg, str):
            return type(self.msg).__qualname__
        if self.name == "asyncio":  # its later lines hold the repr of a task and of its exception
            return self.msg.partition("\n")[0]
        # uvicorn's values are addresses. The rest are left as their templates.
        return super().getMessage() if self.name.startswith("uvicorn") else self.msg


def outline(error: BaseException | None) -> str:
    """A traceback without the messages. A full disk or a locked journal is no fault in the code, and gets one line."""
    if isinstance(error, StorageError | LockedError):
        return f"{type(error).__name__}, shown on the page"
    chain: list[BaseException] = []
    while error and error not in chain:
        chain.append(error)
        error = error.__cause__ or error.__context__ or next(iter(getattr(error, "exceptions", ())), None)
    return "\n".join(
        f"Traceback (most recent call last):\n{''.join(traceback.format_tb(link.__traceback__))}"
        f"{type(link).__qualname__} (its message is withheld, since it could quote the journal)"
        for link in reversed(chain)
    )

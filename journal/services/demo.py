"""A simulated year in a temporary journal, far from the real one."""

import atexit
import datetime as dt
import shutil
import tempfile
import threading
from functools import cache
from pathlib import Path

from journal.model.journal import Journal

ONLY_DEMO = "JOURNAL_DEMO"  # set by `journal demo`: the server then never opens the real journal
_building = threading.Lock()


def journal() -> Journal:
    """The demo. It is built on first use and lasts until the program ends."""
    with _building:
        return _build()


@cache
def _build() -> Journal:
    from journal.services.demo_content import fill

    home = Path(tempfile.mkdtemp(prefix="hindsight-demo-"))
    atexit.register(shutil.rmtree, home, ignore_errors=True)
    demo = Journal(home, demo=True)
    fill(demo, dt.date.today())
    return demo

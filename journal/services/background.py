"""The automatic backup after a command, which must not keep the prompt waiting."""

import pickle
import sys
from pathlib import Path

from journal.model.journal import Journal
from journal.services import backups
from journal.store import files

QUICK_BYTES = 4 * 2**20  # up to here a backup costs less than starting another program


def back_up_if_due(journal: Journal) -> None:
    if files.size(journal.path) <= QUICK_BYTES:
        backups.make_if_due(journal)
    elif backups.is_due(journal):
        import subprocess

        worker = subprocess.Popen(
            [sys.executable, "-m", __name__],
            cwd=Path(__file__).parents[2],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        assert worker.stdin
        with worker.stdin:  # the key goes through a pipe, since other users can read a program's arguments
            pickle.dump(journal, worker.stdin)


if __name__ == "__main__":
    backups.make_if_due(pickle.load(sys.stdin.buffer))

"""Kill the program at random moments, and make several programs save at once.

    python -m benchmarks.durability [--kills 360] [--writers 4] [--saves 2000]

A victim does one kind of work over and over, saying what it is about to do and when that is confirmed, until it gets
SIGKILL. The journal must then hold exactly what was confirmed, or that and the whole of the step that was under way.
Victims take turns to close their connections as a command does and as the server does. It needs Linux or macOS.
"""

import argparse
import contextlib
import datetime as dt
import io
import itertools
import multiprocessing
import os
import random
import tempfile
import time
from collections import Counter
from dataclasses import dataclass, replace
from multiprocessing.connection import Connection
from pathlib import Path

from journal.cli import main as command
from journal.errors import JournalError, LockedError
from journal.model.episode import Action, Episode, Selection
from journal.model.journal import Journal
from journal.model.photo import Photo
from journal.services import access, backups, checkup, episodes, passphrase, restore
from journal.store import backups as backup_files
from journal.store import database, files, rewriting

MARK = "confidential"  # in every note and photo, to find them in files
IMPORTED_ROWS = 200
KILLS_PER_JOURNAL = 24
DAY = dt.date(2020, 1, 1)

processes = multiprocessing.get_context("forkserver")
processes.set_forkserver_preload([__name__, "journal.cli.import_", "journal.store.migrations"])


@dataclass(frozen=True)
class State:
    notes: frozenset[str] = frozenset()
    secret: str = ""  # the passphrase, if there is one


def opened(home: Path, secret: str) -> Journal:
    os.environ |= {"JOURNAL_HOME": str(home), "JOURNAL_PASSPHRASE": secret}
    if access.has_passphrase() != bool(secret):
        raise LockedError("The journal is not in that state.")
    return passphrase.unlock(home, secret) if secret else access.real_journal()


def notes_in(journal: Journal) -> frozenset[str]:
    return frozenset(episode.note for episode in episodes.find(journal, Selection()))


def _save(journal: Journal, note: str, photo: bytes = b"") -> None:
    photos = [Photo(MARK.encode() + photo)] if photo else []
    episodes.save(journal, Episode(DAY, 1, note, (Action("Walk"),)), photos)


# Each kind of work yields the state that it is aiming for, and does the work when it is resumed.


def one_save(journal, state, rng):
    note = f"{MARK} {rng.getrandbits(64)}"
    yield (state := replace(state, notes=state.notes | {note}))
    _save(journal, note, rng.randbytes(20_000) if rng.random() < 0.2 else b"")
    return state


def saves(journal, state, rng):
    while True:
        state = yield from one_save(journal, state, rng)


def imports(journal, state, rng):
    path = journal.home.parent / "diary.csv"
    while True:
        first = DAY - dt.timedelta(rng.randrange(IMPORTED_ROWS, 30_000))
        rows = {f"{MARK} {rng.getrandbits(64)}": first + dt.timedelta(row) for row in range(IMPORTED_ROWS)}
        lines = (f"{day},{day:%B %d},{day:%A},20:00,good,Walk | Read,,{note}" for note, day in rows.items())
        path.write_text("\n".join(("full_date,date,weekday,time,mood,activities,note_title,note", *lines)))
        yield (state := replace(state, notes=state.notes | set(rows)))
        with contextlib.redirect_stdout(io.StringIO()):
            command(["import", str(path), "--separate"], standalone_mode=False)


def restores(journal, state, rng):
    while True:
        state = yield from one_save(journal, state, rng)  # so that there is a log to be left behind
        backup = rng.choice(backups.listed(journal))
        with backup_files.opened(backup, journal) as db:
            notes = frozenset(note for (note,) in db.execute("SELECT note FROM episodes"))
        yield (state := replace(state, notes=notes))
        restore.restore(journal, backup)


def passphrases(journal, state, rng):
    while True:
        state = yield from one_save(journal, state, rng)
        secret = "" if state.secret and rng.random() < 0.5 else f"passphrase {rng.getrandbits(32)}"
        planned = passphrase.plan(journal, secret) if secret else passphrase.plan_removal(journal)
        yield (state := replace(state, secret=secret))
        passphrase.carry_out(planned)
        journal = planned.after


def command_line() -> None:
    """Each connection is closed as soon as it has been used."""
    database.linger_seconds = 0


def server() -> None:
    """Connections linger, so that confirmed saves are still in the log when the kill comes."""
    access.start_serving()


def hurried_server() -> None:
    """They linger for less than a step takes, so that closing them races both the work and the kill."""
    database.linger_seconds = 0.002


WORK = (saves, imports, restores, passphrases)
MANNERS = (command_line, server, hurried_server)


def victim(manner, work, home: Path, state: State, seed: int, pipe: Connection) -> None:
    """Announcing one aim confirms the one before."""
    manner()
    for aim in work(opened(home, state.secret), state, random.Random(seed)):
        pipe.send(aim)


def kill_once(manner, work, home: Path, state: State, rng: random.Random) -> list[State]:
    """The states that the journal may rightly be in: the last confirmed, and the one aimed for."""
    ours, theirs = processes.Pipe(duplex=False)
    process = processes.Process(target=victim, args=(manner, work, home, state, rng.getrandbits(32), theirs))
    process.start()
    theirs.close()
    aims = [ours.recv()]
    began = time.monotonic()
    aims += [ours.recv(), ours.recv()]  # two whole steps tell how long the next two will take
    moment = time.monotonic() + rng.uniform(0, 1.2) * (time.monotonic() - began)
    while (left := moment - time.monotonic()) > 0:
        if ours.poll(left):
            aims.append(ours.recv())
    process.kill()
    process.join()
    with contextlib.suppress(EOFError, OSError):
        while True:
            aims.append(ours.recv())
    return aims[-2:]


def inspect(home: Path, allowed: list[State]) -> tuple[State, list[str]]:
    """The state that the journal is in, and all that is wrong with it."""
    for secret in {state.secret for state in allowed}:
        with contextlib.suppress(LockedError):
            journal = opened(home, secret)
            break
    else:
        return allowed[0], ["neither passphrase opens it"]
    found = State(notes_in(journal), secret)
    faults = [finding.text for finding in checkup.examine(journal) if not finding.good]
    if found not in allowed:
        faults.append(f"it has {len(found.notes)} episodes, not {' or '.join(str(len(s.notes)) for s in allowed)}")
    if secret:
        paths = (path for folder in (home, home.parent / "second") for path in folder.rglob("*") if path.is_file())
        faults += [f"{path.name} is readable" for path in paths if MARK.encode() in path.read_bytes()]
    return found, faults


def _begin(folder: Path) -> tuple[Path, State]:
    journal = Journal(folder / "home")
    (folder / "second").mkdir(parents=True)
    _save(journal, MARK, b"a photo")
    backups.set_second_folder(journal, str(folder / "second"))
    backups.make(journal)
    return journal.home, State(notes_in(journal))


def kills(folder: Path, count: int, seed: int = 0) -> tuple[Counter[str], list[str]]:
    """How each kind of work ended, and every fault found."""
    rng, outcomes, faults = random.Random(seed), Counter[str](), []
    for number, (manner, work) in zip(range(count), itertools.cycle(itertools.product(MANNERS, WORK))):
        if number % KILLS_PER_JOURNAL == 0:
            home, state = _begin(folder / str(number))
        allowed = kill_once(manner, work, home, state, rng)
        left_a_log = bool(files.log_size(Journal(home).path))
        state, wrong = inspect(home, allowed)
        trial = f"{work.__name__} ({manner.__name__})"
        stored = "was not" if state == allowed[0] else "was"
        outcomes[f"{trial}: the step under way {stored} stored{', and a log was left' * left_a_log}"] += 1
        faults += [f"Kill {number}, in {trial}: {fault}" for fault in wrong]
    return outcomes, faults


def writer(manner, journal: Journal, notes: list[str]) -> list[str]:
    manner()
    errors = []
    for note in notes:
        try:
            _save(journal, note)
            episodes.count(journal, Selection())
        except JournalError as error:
            errors.append(str(error))
    return errors


def crowd(folder: Path, writers: int, count: int) -> list[str]:
    """Save from several programs at once, into a new journal, while another backs it up and replaces its file."""
    journal = Journal(folder / "crowded")
    notes = [f"save {number}" for number in range(count)]
    with processes.Pool(writers) as pool:
        shares = [(MANNERS[first % len(MANNERS)], journal, notes[first::writers]) for first in range(writers)]
        running = pool.starmap_async(writer, shares, 1)
        while not running.ready():
            backups.make(journal)
            rewriting.scrub(journal)
            running.wait(0.5)
        faults = list(itertools.chain(*running.get()))
    if sorted(episode.note for episode in episodes.find(journal, Selection())) != sorted(notes):
        faults.append("The journal does not hold each save exactly once.")
    return faults + [finding.text for finding in checkup.examine(journal) if not finding.good]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name, default in (("kills", 360), ("writers", 4), ("saves", 2000), ("seed", 0)):
        parser.add_argument(f"--{name}", type=int, default=default)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        outcomes, faults = kills(Path(folder), options.kills, options.seed)
        for outcome, count in sorted(outcomes.items()):
            print(f"{count:5} kills in {outcome}")
        crowd_faults = crowd(Path(folder), options.writers, options.saves)
    print(f"{options.kills} kills: {len(faults)} faults", *faults, sep="\n")
    print(f"{options.writers} writers, {options.saves} saves: {len(crowd_faults)} faults", *crowd_faults, sep="\n")
    raise SystemExit(bool(faults or crowd_faults))


if __name__ == "__main__":
    main()

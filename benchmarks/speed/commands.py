"""Times of whole commands, and of the learner from Python."""

import os
import shutil
import subprocess
import sys
import time

from benchmarks.rivals import lagged_ridge
from benchmarks.speed.journals import RARE_WORD, SIZES, WORLD
from journal import habit_values
from journal.simulation.lives import live

# Started from a small process, because a child's peak memory counts that of the parent it was forked from.
_MEASURE = """
import resource, subprocess, sys, time
began = time.perf_counter()
subprocess.run(sys.argv[1:], stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, check=True)
print(1000 * (time.perf_counter() - began), resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
"""
OURS = {
    "add": ["add", "A new entry."],
    "search": ["search", RARE_WORD],
    "export json": ["export", "--format", "json"],
    "export csv": ["export", "--format", "csv"],
    **{name: [name] for name in ("values", "replay", "explore", "backup", "check")},
}
JRNL = {"add": ["A new entry."], "search": ["-contains", RARE_WORD], "export json": ["--format", "json"]}


def measure(command, **env):
    """Milliseconds and peak megabytes."""
    done = subprocess.run(
        [sys.executable, "-c", _MEASURE, *command], env=os.environ | env, capture_output=True, text=True
    )
    if done.returncode:
        raise RuntimeError(f"{command} failed:\n{done.stderr}")
    return map(float, done.stdout.split())


def commands(folder, homes, rounds, jrnl=None):
    """Each command runs on every journal and then in jrnl, so that all meet the same machine."""
    program, empty = [sys.executable, "-m", "journal"], folder / "empty"
    exported, peak = {size: folder / f"{size}.json" for size in homes}, dict.fromkeys(homes, 0)
    for size, home in homes.items():
        measure([*program, *OURS["export json"], "-o", exported[size]], JOURNAL_HOME=home)
    for name in [*OURS, "import json"] * rounds:
        for size, home in homes.items():
            shutil.rmtree(empty, ignore_errors=True)
            arguments, target = (OURS[name], home) if name in OURS else (["import", exported[size]], empty)
            spent, memory = measure([*program, *arguments], JOURNAL_HOME=target)
            peak[size] = max(peak[size], memory)
            yield f"journal {name}", size, spent
        if jrnl and name in JRNL:
            spent, _ = measure([*jrnl, *JRNL[name]], XDG_DATA_HOME=folder)
            yield f"journal {name}", "jrnl", spent
    yield from (("commands' peak memory, MB", size, memory) for size, memory in peak.items())


def learner(rounds, seed):
    for size, (length, _) in SIZES.items():
        days, _ = live(WORLD, length, seed)
        for turn in range(rounds + 1):
            for column, method in {size: habit_values, **({"ridge": lagged_ridge} if length == 3650 else {})}.items():
                began = time.perf_counter()
                method(days, discount=0.9)
                if turn:
                    yield "journal.habit_values", column, 1000 * (time.perf_counter() - began)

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
JRNL = {"add": ["A new entry."], "search": ["-contains", RARE_WORD], "export json": ["--format", "json"]}


def measure(command, **env):
    """Milliseconds and peak megabytes."""
    done = subprocess.run(
        [sys.executable, "-c", _MEASURE, *command], env=os.environ | env, capture_output=True, text=True
    )
    if done.returncode:
        raise RuntimeError(f"{command} failed:\n{done.stderr}")
    return map(float, done.stdout.split())


def commands(folder, homes, rounds):
    program = [sys.executable, "-m", "journal"]
    exported, empty = folder / "export.json", folder / "empty"
    work = {
        "add": ["add", "A new entry."],
        "search": ["search", RARE_WORD],
        "export json": ["export", "--format", "json"],
        "export csv": ["export", "--format", "csv"],
        **{name: [name] for name in ("values", "replay", "explore", "backup", "check")},
    }
    for size, home in homes.items():
        measure([*program, "export", "--format", "json", "-o", exported], JOURNAL_HOME=home)
        peak = 0
        for _ in range(rounds):
            shutil.rmtree(empty, ignore_errors=True)
            for name, arguments in {**work, "import json": ["import", exported]}.items():
                spent, memory = measure([*program, *arguments], JOURNAL_HOME=empty if name == "import json" else home)
                peak = max(peak, memory)
                yield f"journal {name}", size, spent
        yield "commands' peak memory, MB", size, peak


def jrnl(program, config, rounds):
    for _ in range(rounds):
        for name, arguments in JRNL.items():
            spent, _ = measure([program, "--config-file", config, *arguments], XDG_DATA_HOME=config.parent)
            yield f"journal {name}", "jrnl", spent


def learner(rounds, seed):
    for size, (length, _) in SIZES.items():
        days, _ = live(WORLD, length, seed)
        for turn in range(rounds + 1):
            for column, method in {size: habit_values, **({"ridge": lagged_ridge} if length == 3650 else {})}.items():
                began = time.perf_counter()
                method(days, discount=0.9)
                if turn:
                    yield "journal.habit_values", column, 1000 * (time.perf_counter() - began)

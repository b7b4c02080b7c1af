"""Run the parts, and print their medians as one Markdown table. See docs/speed.md."""

import argparse
import compileall
import shutil
import statistics
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from playwright.sync_api import sync_playwright
from threadpoolctl import threadpool_limits

from benchmarks.speed import commands, journals, pages
from tests.browser.app import ROOT, launch

PARTS = ("pages", "start", "commands", "learner", "memory")
RIVALS = {"bare": "ten years", "ridge": "ten years", "jrnl": "ten times"}  # each with the journal it stands beside


def measure(options, folder):
    compileall.compile_dir(ROOT / "journal", quiet=1)  # as installing does, and has done for Streamlit and jrnl
    homes = {size: journals.build(folder, size, options.seed) for size in options.sizes}
    if options.own:
        homes["own"] = shutil.copytree(options.own, folder / "own")
    if "learner" in options.parts:
        with threadpool_limits(1):
            yield from commands.learner(3 * options.rounds, options.seed)
    if "commands" in options.parts:
        jrnl = options.jrnl and [options.jrnl, "--config-file", journals.build_jrnl(folder, options.seed)]
        yield from commands.commands(folder, homes, options.rounds, jrnl)
    with sync_playwright() as playwright:
        browser = launch(playwright)
        if "start" in options.parts:
            yield from pages.cold_starts(browser, folder, homes, 3 * options.rounds)
        if "pages" in options.parts:
            yield from pages.interactions(browser, folder, homes, options.rounds)
        if "memory" in options.parts:
            yield from pages.memory(browser, homes["ten years"], options.interactions)


def table(samples):
    sizes = [size for size in (*journals.SIZES, "own") if any(size in row for row in samples.values())]
    yield f"| Work, in ms | {' | '.join(sizes)} | ten years ÷ month | ten times ÷ ten years | Beside |"
    yield "|---" * (len(sizes) + 4) + "|"
    for work, row in samples.items():
        median = {column: statistics.median(times) for column, times in row.items()}

        def ratio(above, below, median=median):
            return f"{median[above] / median[below]:.2f}" if {above, below} <= median.keys() else ""

        cells = [f"{median[size]:,.0f}" if size in median else "" for size in sizes]
        beside = [
            f"{rival} {median[rival]:,.0f}: {ratio(size, rival)}× its time"
            for rival, size in RIVALS.items()
            if rival in median
        ]
        ratios = [ratio("ten years", "month"), ratio("ten times", "ten years")]
        yield f"| {' | '.join([work, *cells, *ratios, ''.join(beside)])} |"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--sizes", nargs="+", choices=journals.SIZES, default=journals.SIZES)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--interactions", type=int, default=2000, help="for the memory part")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--own", type=Path, help="a journal's folder, of which a copy is timed as well")
    parser.add_argument("--jrnl", help="the jrnl program to compare with")
    options = parser.parse_args()
    samples = defaultdict(lambda: defaultdict(list))
    with tempfile.TemporaryDirectory() as folder:
        try:
            for work, column, figure in measure(options, Path(folder)):
                samples[work][column].append(figure)
                print(f"{work}, {column}: {figure:,.0f}", file=sys.stderr)
        finally:
            print(*table(samples), sep="\n")


main()

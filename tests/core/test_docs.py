"""The manual stays true to the program."""

import re
import shlex
from pathlib import Path

import click
import pytest

from journal.cli import COMMANDS, main

ROOT = Path(__file__).parents[2]
DOCS = {path: path.read_text("utf-8") for path in (ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")))}
REFERENCE = DOCS[ROOT / "docs/commands.md"]


def flags(name):
    command = main.get_command(click.Context(main), name)
    parts = (command, *getattr(command, "commands", {}).values())
    return {flag for part in parts for option in part.params for flag in (*option.opts, *option.secondary_opts)}


def block(language):
    return re.search(f"```{language}\n(.*?)```", REFERENCE, re.DOTALL)[1]


def test_every_command_and_flag_in_the_docs_exists():
    uses = [
        use for text in DOCS.values() for use in re.findall(r"(?:^ *|`)journal ([a-z]+)([^`\n]*)", text, re.MULTILINE)
    ]
    spelled_as_commands = [(name, rest) for name, rest in uses if name in COMMANDS or "--" in rest]
    assert {name for name, _ in spelled_as_commands} == set(COMMANDS)
    for name, rest in spelled_as_commands:
        assert set(re.findall(r"--[a-z-]+", rest)) <= flags(name) | {"--help"}, f"journal {name}{rest}"


@pytest.mark.parametrize("name", COMMANDS)
def test_every_flag_is_documented(name):
    assert [
        flag for flag in flags(name) if flag.startswith("--") and not any(flag in text for text in DOCS.values())
    ] == []


def test_the_example_commands_run(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    printed = [run(*shlex.split(line)[1:]).stdout for line in block("console").splitlines()]
    assert "Cold swim" in printed[1]


def test_the_notebook_example_runs():
    names = {}
    exec(block("python"), names)
    assert list(names["values"].columns) == ["value", "low", "high", "verdict"]


@pytest.mark.parametrize("path", DOCS, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", DOCS[path])
    assert [target for target in targets if not (path.parent / target).exists()] == []

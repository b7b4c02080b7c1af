"""Set up a private environment in .venv, then open the app or run the checks. It needs only Python 3.11 or newer.

python3 run.py            open the app
python3 run.py test       run every check
python3 run.py ARGUMENTS  run `journal ARGUMENTS`
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
TOOLS = ROOT / ".venv" / ("Scripts" if os.name == "nt" else "bin")
CHECKS = ("ruff check .", "ruff format --check .", "mypy", "lint-imports", "pytest --numprocesses=2 --dist=worksteal")


def run(tool: str, *arguments: str, cwd: Path | None = ROOT) -> None:
    """Run one of the environment's programs, and stop if it fails."""
    if code := subprocess.call([TOOLS / tool, *arguments], cwd=cwd):
        sys.exit(code)


def install(*lists: str) -> None:
    """Install this checkout and the listed requirements, unless that was done since they last changed."""
    wanted = str(ROOT) + "".join(
        (ROOT / name).read_text("utf-8") for name in ("pyproject.toml", "requirements.txt", *lists)
    )
    done = ROOT / ".venv" / "installed.txt"
    if done.exists() and done.read_text("utf-8").startswith(wanted):
        return
    print("Setting up in .venv. This takes a minute or two, once.", file=sys.stderr)
    venv.create(ROOT / ".venv", with_pip=True, symlinks=os.name != "nt")
    run("python", "-m", "pip", "install", "--quiet", "--editable", ".", *(f"--requirement={name}" for name in lists))
    done.write_text(wanted, "utf-8")


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - this is the message for those who run an older one
        sys.exit("Hindsight needs Python 3.11 or newer.")
    if arguments == ["test"]:
        install("requirements-dev.txt")
        for check in CHECKS:
            print(f"\n$ {check}", flush=True)
            run(*check.split())
    else:
        install()
        run("journal", *arguments, cwd=None)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)

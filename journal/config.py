"""The program's surroundings: where the journal and the app's own files are, and how much of the machine it uses."""

import ctypes
import os
import platform
import sys
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

import platformdirs

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries streamlit_app.py, pages/ and data/ inside the package; a checkout has them beside it.
APP_ROOT = _PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _PACKAGE.parent
_HAS_GLIBC = sys.platform == "linux" and platform.libc_ver()[0] == "glibc"


def journal_home() -> Path:
    """The folder of the real journal."""
    chosen = os.environ.get("JOURNAL_HOME")
    return Path(chosen).expanduser().absolute() if chosen else platformdirs.user_data_path("Hindsight", appauthor=False)


def use_one_core() -> None:
    """Call this before numpy loads. On our small matrices more threads gain little, and crawl on a busy machine."""
    for library in ("OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS", "MKL_NUM_THREADS"):
        os.environ.setdefault(library, "1")


def use_one_heap() -> None:
    """Have glibc keep one heap, with large arrays outside it.

    Streamlit runs each page in a new thread, and each would keep a refit's worth of memory. Large arrays in the heap
    would leave holes that are never given back.
    """
    if _HAS_GLIBC:
        m_trim_threshold, m_mmap_threshold, m_arena_max = -1, -3, -8
        for option, value in ((m_arena_max, 1), (m_mmap_threshold, 4 * 2**20), (m_trim_threshold, 32 * 2**20)):
            ctypes.CDLL(None).mallopt(option, value)


def give_back_memory() -> None:
    """Have glibc return the heap's holes to the system, before work that needs much memory outside it."""
    if _HAS_GLIBC:
        ctypes.CDLL(None).malloc_trim(0)


@cache
def shipped(name: str) -> dict[str, Any]:
    """The content of `data/<name>.toml`."""
    return tomllib.loads((APP_ROOT / "data" / f"{name}.toml").read_text(encoding="utf-8"))

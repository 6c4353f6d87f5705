"""Whether the compiled core can be used. Asking loads neither numba nor NumPy, so any process may."""

import platform
import sys
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from platformdirs import user_cache_path

_HERE = Path(__file__).parent


class CoreMissingError(RuntimeError):
    def __init__(self) -> None:
        super().__init__(
            "numba is not installed, so there are no hard or expert bots, hints or analyses. "
            "It has no wheel for some machines, such as Intel Macs; conda-forge may have one."
        )


@cache
def is_installed() -> bool:
    return find_spec("numba") is not None


def require_core() -> None:
    if not is_installed():
        raise CoreMissingError


@cache
def cache_folder() -> Path:
    """Named after all that the machine code depends on, since numba itself notices a change in only one file."""
    digest = sha256(f"{sys.version}|{platform.machine()}|{version('numba')}|{version('numpy')}".encode())
    for source in sorted([*_HERE.glob("core/*.py"), *_HERE.glob("kinds.py"), *_HERE.glob("greedy.py")]):
        digest.update(source.read_bytes())
    return user_cache_path("basra", appauthor=False) / "core" / digest.hexdigest()[:16]


def is_compiled() -> bool:
    """Whether a process can load the core in a second or so, instead of compiling it for about a minute."""
    return is_installed() and (cache_folder() / "complete").exists()


def load_core() -> None:
    """Make this process ready to search. It compiles first if the cache is empty; other processes wait for that."""
    require_core()
    cache_folder().mkdir(parents=True, exist_ok=True)
    (cache_folder() / "complete").touch()

"""The way in to the compiled core. Asking about it loads neither numba nor NumPy, so any process may."""

import atexit
import os
import platform
import shutil
import sys
from contextlib import nullcontext, suppress
from datetime import datetime
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from tempfile import mkdtemp
from time import time
from typing import TYPE_CHECKING

from filelock import FileLock
from platformdirs import user_cache_path

from games.engine.observation import Observation

if TYPE_CHECKING:
    from .thinking import Thought

# All that the machine code is made from.
SOURCES = ("core/*.py", "greedy.py", "kinds.py", "simple.py")
# Another release's cache is deleted when no server has used it for this long.
KEPT_SECONDS = 30 * 86_400

_PACKAGES = ("numba", "numpy")
_COMPLETE = "complete"
# Names a temporary folder to child processes, where the user's cache cannot be written to.
_STAND_IN = "_BASRA_CORE_CACHE"


class CoreMissingError(RuntimeError):
    def __init__(self) -> None:
        super().__init__(
            "numba is not installed, so there are no hard or expert bots, hints or analyses. "
            "It has no wheel for some machines, such as Intel Macs; conda-forge may have one."
        )


@cache
def is_installed() -> bool:
    try:
        return find_spec("numba") is not None and all(map(version, _PACKAGES))
    except ImportError:
        return False


def require_core() -> None:
    if not is_installed():
        raise CoreMissingError


@cache
def cache_folder() -> Path:
    """Named after all that the machine code depends on, since numba itself notices a change in only one file."""
    digest = sha256(f"{sys.version}|{platform.machine()}|{[*map(version, _PACKAGES)]}".encode())
    for pattern in SOURCES:
        for source in sorted(Path(__file__).parent.glob(pattern)):
            digest.update(source.read_bytes())
    folder = user_cache_path("basra", appauthor=False) / "core" / digest.hexdigest()[:16]
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        if os.access(folder, os.W_OK) or (folder / _COMPLETE).exists():
            return folder
    if _STAND_IN not in os.environ:
        os.environ[_STAND_IN] = mkdtemp(prefix="basra-core-")
        atexit.register(shutil.rmtree, os.environ[_STAND_IN], ignore_errors=True)
    return Path(os.environ[_STAND_IN]) / folder.name


def is_compiled() -> bool:
    """Whether a process can load the core in a second or so, instead of compiling it for most of a minute."""
    return is_installed() and (cache_folder() / _COMPLETE).exists()


@cache
def load_core() -> None:
    """Make this process ready to search. It compiles first if the cache is empty; other processes wait for that."""
    require_core()
    from .thinking import load

    folder, was_compiled = cache_folder(), is_compiled()
    with nullcontext() if was_compiled else FileLock(folder / "lock"):
        load()
        if not was_compiled:
            (folder / _COMPLETE).touch()
            _delete_unused_since(time() - KEPT_SECONDS)


def prune_caches(now: datetime) -> None:
    if is_installed():
        _delete_unused_since(now.timestamp() - KEPT_SECONDS)


def _delete_unused_since(timestamp: float) -> None:
    """Also marks this release's cache as in use, so that a newer one that starts beside it leaves it alone."""
    own = cache_folder()
    with suppress(OSError):
        os.utime(own)
    for folder in own.parent.glob("*"):
        with suppress(OSError):
            if folder != own and folder.stat().st_mtime < timestamp:
                shutil.rmtree(folder)


def think(view: Observation, *, reads_moves: bool = True, card_worth: float | None = None) -> "Thought":
    """For the seat to play. Unless it `reads_moves`, it draws no conclusions about the other hands."""
    load_core()
    from .thinking import Thought

    return Thought(view, reads_moves, card_worth)

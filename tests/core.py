"""Compiles the bots' core for tests and benchmarks. It goes in the user's own cache folder, so later runs have it."""

import atexit
import subprocess
import sys
from functools import cache
from pathlib import Path

from games.bots import readiness


@cache
def start_compiling():
    """Gives the process, or None if there is nothing to do. If another is compiling, this one only waits for it."""
    if not readiness.is_installed() or readiness.is_compiled():
        return None
    command = [sys.executable, "-c", "from games.bots.readiness import load_core; load_core()"]
    compiler = subprocess.Popen(command, cwd=Path(__file__).parent.parent)
    atexit.register(compiler.kill)
    return compiler


def wait_for_core():
    if (compiler := start_compiling()) and compiler.wait():
        raise RuntimeError("the bots' core did not compile; `basra arena expert easy` shows why")

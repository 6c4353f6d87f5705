"""Running programs, writing files and reporting, on the server."""

import os
import pwd
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TextIO

USER = "basra"
HOME = Path("/var/lib/basra")
DEPLOY = Path(__file__).resolve().parent.parent


class InstallError(Exception):
    """Its message names the cause and what to do."""


def say(text: str, stream: TextIO | None = None) -> None:
    # An upgrade goes on after its SSH connection has dropped.
    with suppress(OSError):
        print(text, file=stream, flush=True)


def last_lines(output: str, count: int = 12) -> str:
    return "".join(f"\n    {line}" for line in output.strip().splitlines()[-count:])


def attempt(*command: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
        cwd="/",
        env={**os.environ, "DEBIAN_FRONTEND": "noninteractive", "LC_ALL": "C.UTF-8"},
    )


def run(*command: str | Path) -> str:
    done = attempt(*command)
    if done.returncode:
        raise InstallError(f"`{' '.join(map(str, command))}` failed:{last_lines(done.stdout + done.stderr)}")
    return done.stdout.strip()


def wait_for(is_so: Callable[[], bool], seconds: float) -> bool:
    give_up = time.monotonic() + seconds
    while not is_so():
        if time.monotonic() > give_up:
            return False
        time.sleep(0.2)
    return True


def read(path: Path) -> str | None:
    return path.read_text() if path.exists() else None


def write(path: Path, text: str | None, mode: int = 0o644, group: str = "root") -> None:
    """Replaces the file in one step. None removes it."""
    if text is None:
        path.unlink(missing_ok=True)
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    new = path.with_name(f".{path.name}.new")
    new.touch(mode=0o600)
    new.write_text(text)
    shutil.chown(new, "root", group)
    new.chmod(mode)
    new.replace(path)


def install_packages(*names: str) -> None:
    states = {name: attempt("dpkg-query", "-W", "-f", "${db:Status-Status}", name).stdout for name in names}
    if missing := [name for name, state in states.items() if state != "installed"]:
        say(f"Installing {', '.join(missing)}.")
        run("apt-get", "update", "-qq")
        # A new server often runs its own upgrades in its first minutes.
        run("apt-get", "install", "-y", "-qq", "--no-install-recommends", "-o", "DPkg::Lock::Timeout=300", *missing)


def add_user() -> None:
    try:
        pwd.getpwnam(USER)
    except KeyError:
        run("useradd", "--system", "--user-group", "--home-dir", HOME, "--shell", "/usr/sbin/nologin", USER)


def add_folder(path: Path) -> None:
    """One that only the site's user can open. A folder that is there already is left as it is."""
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.mkdir(mode=0o700)
        shutil.chown(path, USER, USER)


def is_on_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()

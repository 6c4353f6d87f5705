"""Each version has a virtual environment of its own, and /opt/basra is a link to the one in use."""

import hashlib
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .machine import DEPLOY, USER, InstallError, last_lines, run, say
from .settings import Settings

CURRENT = Path("/opt/basra")
FOLDER = Path("/opt/basra-releases")
# All that the wheel is built from.
_SOURCES = ("accounts", "basra_site", "games", "requirements", "static", "templates", "README.md", "pyproject.toml")
_BUILT = "built"


@dataclass(frozen=True)
class Release:
    folder: Path

    @property
    def is_made_by_hand(self) -> bool:
        return not (self.folder / _BUILT).exists()

    def start(self, settings: Settings, program: str, *arguments: str, **options: Any) -> subprocess.Popen[str]:
        return subprocess.Popen(
            [self.folder / "bin" / program, *arguments],
            env=settings.environment(),
            cwd="/",
            user=USER,
            group=USER,
            extra_groups=[],
            stdin=subprocess.DEVNULL,
            text=True,
            errors="replace",
            # Neither Ctrl-C nor a dropped connection may cut a migration short.
            start_new_session=True,
            **options,
        )

    def attempt(self, settings: Settings, *arguments: str) -> subprocess.CompletedProcess[str]:
        """Runs a command of `basra`, passing on its progress as it comes."""
        with tempfile.TemporaryFile("w+") as output:
            with self.start(settings, "basra", *arguments, stdout=output, stderr=subprocess.PIPE) as process:
                for line in process.stderr or ():
                    say(f"    {line.rstrip()}")
            output.seek(0)
            return subprocess.CompletedProcess(arguments, process.returncode, output.read().strip())

    def run(self, settings: Settings, *arguments: str) -> str:
        done = self.attempt(settings, *arguments)
        if done.returncode:
            raise InstallError(f"`basra {arguments[0]}` failed{last_lines(done.stdout)}")
        return done.stdout

    def compile_bots(self, settings: Settings) -> None:
        """Ahead of an upgrade, so that no bot waits after it. If this fails, the server tries again and logs why."""
        code = "import os; os.nice(19); from games.bots.readiness import load_core; load_core()"
        self.start(settings, "python", "-c", code, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL).wait()


def current() -> Release | None:
    return Release(CURRENT.resolve()) if (CURRENT / "bin" / "basra").exists() else None


def build() -> Release:
    """From a copy of the checkout, which so gets no files of root's. An unchanged one is not built again."""
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch)
        for name in _SOURCES:
            if (path := DEPLOY.parent / name).is_dir():
                shutil.copytree(path, source / name, ignore=shutil.ignore_patterns("__pycache__", "*.mo"))
            else:
                shutil.copy(path, source)
        folder = FOLDER / _digest(source)
        if not (folder / _BUILT).exists():
            # Or failed upgrades would fill the disk.
            prune(current())
            say("Installing Basra and its libraries. This takes a minute or two.")
            run(sys.executable, "-m", "venv", "--clear", folder)
            pins = source / "requirements" / "dev.txt"
            run(folder / "bin" / "pip", "install", "--quiet", "--prefer-binary", "-c", pins, f"{source}[cluster]")
            (folder / _BUILT).touch()
    return Release(folder)


def _digest(source: Path) -> str:
    digest = hashlib.sha256(f"{sys.version_info[:2]}".encode())
    for path in sorted(source.rglob("*")):
        if path.is_file():
            digest.update(f"{path.relative_to(source)}\0".encode() + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()[:12]


def adopt() -> Release | None:
    """The current release, moved if it was made at /opt/basra. Its scripts name that path, which the link keeps."""
    if CURRENT.is_symlink() or not CURRENT.exists():
        return current()
    release = Release(FOLDER / "by-hand")
    shutil.rmtree(release.folder, ignore_errors=True)
    shutil.move(CURRENT, release.folder)
    make_current(release)
    return release


def make_current(release: Release | None) -> None:
    if not release:
        CURRENT.unlink(missing_ok=True)
        return
    link = CURRENT.with_name(".basra.new")
    link.unlink(missing_ok=True)
    link.symlink_to(release.folder)
    link.replace(CURRENT)


def prune(*kept: Release | None) -> None:
    for folder in FOLDER.glob("*"):
        if Release(folder) not in kept:
            shutil.rmtree(folder, ignore_errors=True)

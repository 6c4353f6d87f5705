"""/usr/local/bin/basra, which runs a command with the server's user and settings."""

import os
import shutil
import sys
from pathlib import Path

from . import postgres
from .machine import USER, InstallError, add_folder, write
from .releases import CURRENT
from .settings import Settings

PATH = Path("/usr/local/bin/basra")
LIBRARY = Path("/usr/local/lib/basra")


def install() -> None:
    """With a copy of this package, so that the checkout may be deleted."""
    shutil.rmtree(LIBRARY, ignore_errors=True)
    shutil.copytree(Path(__file__).parent, LIBRARY / "installer", copy_function=shutil.copyfile)
    script = f'import sys\n\nsys.path.insert(0, "{LIBRARY}")\nfrom installer.command import main\n\nmain()\n'
    write(PATH, f"#!/usr/bin/python3 -IB\n{script}", 0o755)


def _make_room(settings: Settings) -> None:
    """What was lost may be the data folder or the database itself, which the site's user cannot make."""
    for folder in settings.written_folders:
        add_folder(folder)
    if settings.get("DATABASE_URL") == postgres.DATABASE_URL:
        postgres.create_database()


def main() -> None:
    if os.geteuid():
        sys.exit("error: this needs root; put sudo before it")
    is_restoring = sys.argv[1:2] == ["restore"]
    try:
        settings = Settings.stored() or Settings("")
        environment = settings.environment()
        if is_restoring:
            _make_room(settings)
    except InstallError as error:
        sys.exit(f"error: {error}")
    become = ["setpriv", f"--reuid={USER}", f"--regid={USER}", "--init-groups"]
    if is_restoring:
        # A backup that was just copied here is root's, and may be in root's home.
        become += ["--inh-caps=+dac_read_search", "--ambient-caps=+dac_read_search"]
    elif not Path.cwd().stat().st_mode & 0o001:
        os.chdir("/")
    environment["TERM"] = os.environ.get("TERM", "dumb")
    os.execvpe(become[0], [*become, str(CURRENT / "bin" / "basra"), *sys.argv[1:]], environment)

"""The `basra` console script, which is also `manage.py`."""

import asyncio
import os
import sys
from importlib.metadata import version

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, load_command_class

# These use the engine alone. Running them without the site's settings saves a second and touches no data folder.
STANDALONE_COMMANDS = ("arena", "capture", "level", "luck", "puzzles", "regulars", "replay", "suggest")


def _use_uvloop() -> None:
    """Daphne makes its event loop when Django loads the apps, so this must come first. Windows has no uvloop.

    asyncio's own loop adds only 4% to a move, but the benchmark `cpu-revision` has no room to lose that.
    """
    # Policies are to go in Python 3.16, which leaves asyncio's own loop.
    if sys.platform != "win32" and sys.version_info < (3, 16):
        import uvloop

        asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())


def main() -> None:
    command = sys.argv[1] if len(sys.argv) > 1 else ""
    try:
        if command in ("--version", "version"):
            # Django would give its own.
            print(version("basra"))
        elif command in STANDALONE_COMMANDS:
            os.environ.pop("DJANGO_SETTINGS_MODULE", None)
            load_command_class("games", command).run_from_argv(sys.argv)
        else:
            os.environ.setdefault("DJANGO_SETTINGS_MODULE", "basra_site.settings")
            # Django would hide a refused setting behind "Unknown command".
            __import__(os.environ["DJANGO_SETTINGS_MODULE"])
            if command == "serve":
                _use_uvloop()
            execute_from_command_line(sys.argv)
    except ImproperlyConfigured as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        # The reader has gone; keep Python from complaining when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)

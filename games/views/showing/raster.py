"""From SVG to PNG, in a throw-away process: resvg holds the interpreter's lock, and would stop the event loop."""

import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

LONGEST_SECONDS = 10
_PROGRAM = """
import sys
sys.path.append(sys.argv[1])
from resvg_py import svg_to_bytes
sys.stdout.buffer.write(svg_to_bytes(sys.stdin.buffer.read().decode(), skip_system_fonts=True))
"""


class NotDrawnError(Exception):
    pass


def png_of(svg: str) -> bytes:
    library = find_spec("resvg_py")
    if library is None or library.origin is None:
        raise NotDrawnError("resvg-py is not installed")
    # Python starts in half the time if it does not look for packages itself.
    command = [sys.executable, "-I", "-S", "-c", _PROGRAM, str(Path(library.origin).parents[1])]
    try:
        done = subprocess.run(command, input=svg.encode(), capture_output=True, timeout=LONGEST_SECONDS)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise NotDrawnError(error) from error
    if done.returncode:
        raise NotDrawnError(f"status {done.returncode}: {done.stderr.decode(errors='replace')[-500:]}")
    return done.stdout

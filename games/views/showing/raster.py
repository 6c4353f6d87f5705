"""From SVG to PNG, in a throw-away process: resvg holds the interpreter's lock, and would stop the event loop."""

import atexit
import subprocess
import sys
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

LONGEST_SECONDS = 10
_PROGRAM = """
import sys
sys.path.append(sys.argv[1])
from resvg_py import svg_to_bytes
sys.stdout.buffer.write(svg_to_bytes(sys.stdin.buffer.read().decode(), skip_system_fonts=True))
"""

# Starting is a quarter of a picture's time, so each picture starts the next one's process. If the server is killed,
# that process finds its input closed, and ends.
_waiting: list[subprocess.Popen[bytes]] = []


class NotDrawnError(Exception):
    pass


def png_of(svg: str) -> bytes:
    try:
        process = _ready_process()
    except OSError as error:
        raise NotDrawnError(error) from error
    try:
        png, complaint = process.communicate(svg.encode(), LONGEST_SECONDS)
    except (OSError, subprocess.TimeoutExpired) as error:
        _end(process)
        raise NotDrawnError(error) from error
    with suppress(OSError):
        _waiting.append(_start())
    if process.returncode:
        raise NotDrawnError(f"status {process.returncode}: {complaint.decode(errors='replace')[-500:]}")
    return png


def _ready_process() -> subprocess.Popen[bytes]:
    with suppress(IndexError):
        if (process := _waiting.pop()).poll() is None:
            return process
        _end(process)
    return _start()


def _start() -> subprocess.Popen[bytes]:
    library = find_spec("resvg_py")
    if library is None or library.origin is None:
        raise NotDrawnError("resvg-py is not installed")
    # Python starts in half the time if it does not look for packages itself.
    command = [sys.executable, "-I", "-S", "-c", _PROGRAM, str(Path(library.origin).parents[1])]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE)


def _end(process: subprocess.Popen[bytes]) -> None:
    with process:
        process.kill()


@atexit.register
def end_waiting() -> None:
    while _waiting:
        _end(_waiting.pop())

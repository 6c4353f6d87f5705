"""The site's processes under systemd, and whether they are healthy."""

import http.client
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from .machine import DEPLOY, InstallError, attempt, last_lines, run, wait_for
from .releases import Release
from .settings import Settings

FIRST_PORT = 8001
UNITS = Path("/etc/systemd/system")
START_SECONDS = 120
# Long enough for each of a new server's frequent jobs to have run.
STEADY_SECONDS = 2


def unit_files(settings: Settings) -> dict[Path, str | None]:
    folders = " ".join(f'"-{folder}"'.replace("%", "%%") for folder in settings.written_folders)
    return {
        UNITS / "basra@.service": (DEPLOY / "basra@.service").read_text(),
        UNITS / "basra@.service.d" / "folders.conf": (
            f"# deploy/install writes this from /etc/basra.env.\n[Service]\nReadWritePaths={folders}\n"
        ),
    }


def enabled_ports() -> list[int]:
    names = (path.stem.partition("@")[2] for path in UNITS.glob("multi-user.target.wants/basra@*.service"))
    return sorted(int(name) for name in names if name.isdigit())


def systemctl(verb: str, ports: Iterable[int]) -> None:
    if units := [f"basra@{port}" for port in ports]:
        run("systemctl", verb, *units)


def _status(port: int, path: str, host: str) -> int | None:
    try:
        with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=10)) as connection:
            connection.request("GET", path, headers={"Host": host, "X-Forwarded-Proto": "https"})
            response = connection.getresponse()
            response.read()
            return response.status
    except (OSError, http.client.HTTPException):
        return None


def is_healthy(port: int, settings: Settings) -> bool:
    return _status(port, "/healthz", settings.host) == 200 and _status(port, "/", settings.host) == 200


def _is_broken(port: int, settings: Settings) -> bool:
    """Unlike a 503, this does not pass by waiting."""
    return _status(port, "/", settings.host) == 500


def restart(ports: list[int], settings: Settings) -> None:
    """All at once, and returns when all are healthy."""
    began = int(time.time())
    systemctl("restart", ports)
    for port in ports:
        _await_unit(port, settings, began)


def _await_unit(port: int, settings: Settings, began: int) -> None:
    def has_died() -> bool:
        # It stays in this state for a second before each new try.
        return run("systemctl", "show", "--value", "-p", "SubState", f"basra@{port}") in ("auto-restart", "failed")

    wait_for(lambda: is_healthy(port, settings) or has_died() or _is_broken(port, settings), START_SECONDS)
    if not is_healthy(port, settings):
        log = attempt("journalctl", "-q", "-o", "cat", "-u", f"basra@{port}", f"--since=@{began}").stdout
        raise InstallError(f"the process on port {port} did not come up healthy:{last_lines(log)}")


def try_in_private(release: Release, settings: Settings) -> None:
    """On a port that the proxy does not know, so that no visitor meets a bad version or plays a move on it."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    settings = settings.changed(BASRA_METRICS_PORTS="")
    with tempfile.TemporaryFile("w+", errors="replace") as log:
        server = release.start(settings, "basra", "serve", "--port", str(port), stdout=log, stderr=log)
        try:
            wait_for(
                lambda: is_healthy(port, settings) or server.poll() is not None or _is_broken(port, settings),
                START_SECONDS,
            )
            is_good = not wait_for(lambda: not is_healthy(port, settings), STEADY_SECONDS)
        finally:
            server.terminate()
            try:
                server.wait(30)
            except subprocess.TimeoutExpired:
                server.kill()
                server.wait()
        if not is_good:
            log.seek(0)
            raise InstallError(f"the new version did not come up healthy:{last_lines(log.read())}")

"""A real `basra serve` on a free loopback port, for tests and benchmarks."""

import hashlib
import os
import re
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import psutil

from tests.core import wait_for_core

ROOT = Path(__file__).resolve().parent.parent


def wait_until(condition, timeout=30, what=None):
    """Poll until the condition gives something true, and give that."""
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {timeout} s for {what or condition}")
        time.sleep(0.02)
    return result


def hour_from_now(zone=UTC, **length):
    """For BASRA_CUP_TIME."""
    return f"{datetime.now(zone) + timedelta(**length):%H:%M}"


def zone_at_noon():
    """For BASRA_TIME_ZONE: one in which the day is far from turning."""
    return ZoneInfo(f"Etc/GMT{datetime.now(UTC).hour - 12:+d}")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def has_loaded_numba(pid):
    """Or NumPy. Only Linux tells."""
    maps = Path(f"/proc/{pid}/maps")
    return maps.exists() and bool(re.search("/(llvmlite|numba|numpy)/", maps.read_text()))


def postgres_database(server_url, data_dir):
    """The address of this data folder's own database, which is made if need be."""
    import psycopg

    name = "site_" + hashlib.sha256(str(data_dir).encode()).hexdigest()[:12]
    with psycopg.connect(server_url, autocommit=True) as connection:
        if not connection.execute("SELECT 1 FROM pg_database WHERE datname = %s", [name]).fetchone():
            connection.execute(f"CREATE DATABASE {name}")
    return f"{server_url.rpartition('/')[0]}/{name}"


class Server:
    """Extra keywords are environment variables. By default nothing pauses or is rate-limited, and no analysis,
    evening cup or backup begins unasked."""

    def __init__(self, data_dir, port=0, code=ROOT, **environment):
        self.code = code
        self.data_dir = Path(data_dir)
        self.data_dir.mkdir(parents=True, exist_ok=True)
        self.port = port
        self.process = None
        self.log_path = self.data_dir / f"server-{id(self)}.log"
        self.environment = {
            **os.environ,
            "DJANGO_SETTINGS_MODULE": "basra_site.settings",
            "BASRA_DATA_DIR": str(self.data_dir),
            "BASRA_TEMPO": "0",
            "BASRA_RATE_LIMITS": "off",
            "BASRA_AUTO_ANALYSIS": "off",
            "BASRA_CUP_TIME": "off",
            "BASRA_DAILY_BACKUPS": "off",
            **environment,
        }
        if "DATABASE_URL" not in environment and (postgres := os.environ.get("BASRA_TEST_POSTGRES")):
            self.environment["DATABASE_URL"] = postgres_database(postgres, self.data_dir)

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def log(self):
        return self.log_path.read_text(errors="replace")

    def start(self, *arguments):
        """Start, or start again on the same port and data."""
        return self.launch(sys.executable, "manage.py", "serve", "--port", str(self.port), *arguments).wait()

    def launch(self, *command, cwd=None):
        wait_for_core()
        cwd = cwd or self.code
        self._logged_before = len(self.log) if self.log_path.exists() else 0
        with self.log_path.open("a") as log:
            self.process = subprocess.Popen(command, cwd=cwd, env=self.environment, stdout=log, stderr=log)
        return self

    def wait(self, seconds=90):
        def address():
            assert self.process.poll() is None, self.log
            return re.search(r"http://127\.0\.0\.1:(\d+)/", self.log[self._logged_before :])

        try:
            self.port = int(wait_until(address, seconds, "the server's address")[1])
        except BaseException:
            # No `with` has been entered yet, so nothing else would stop it.
            self.stop()
            raise
        return self

    def wait_for_bots(self):
        """With a cache folder or a numba of its own, a server compiles first."""
        wait_until(lambda: "The bots are ready" in self.log[self._logged_before :], 600, "the bots")
        return self

    def children(self):
        """Its workers, and the process that compiles."""
        found = []
        for child in psutil.Process(self.process.pid).children():
            with suppress(psutil.NoSuchProcess):
                if "spawn_main" in " ".join(child.cmdline()):
                    found.append(child)
        return found

    def stop(self, how=signal.SIGTERM):
        if self.process and self.process.poll() is None:
            self.process.send_signal(how)
            try:
                # The first 10 seconds may go to a request that never ends.
                self.process.wait(30)
            except subprocess.TimeoutExpired:
                self.process.kill()
                raise

    def freeze(self):
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.process.send_signal(signal.SIGCONT)

    def kill(self):
        self.stop(signal.SIGKILL)

    def command(self, *arguments, check=True):
        """Run a `basra` command on this server's data."""
        command = [sys.executable, "manage.py", *arguments]
        done = subprocess.run(command, cwd=self.code, env=self.environment, capture_output=True, text=True, timeout=120)
        assert not (check and done.returncode), done.stdout + done.stderr
        return done

    def run(self, code):
        """Run Python against this server's database, with tests.stories in scope, and give what it prints."""
        return self.command("shell", "--verbosity=0", "-c", f"from tests.stories import *\n{code}").stdout.strip()

    @contextmanager
    def in_background(self, code):
        """Like `run`, but gives the process, and ends it afterwards."""
        command = [sys.executable, "manage.py", "shell", "--verbosity=0", "-c", f"from tests.stories import *\n{code}"]
        with subprocess.Popen(
            command, cwd=self.code, env=self.environment, stdout=subprocess.PIPE, text=True
        ) as process:
            try:
                yield process
            finally:
                process.kill()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

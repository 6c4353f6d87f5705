"""The real PostgreSQL and Redis servers, each on a free loopback port and a scratch folder of its own."""

import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import psycopg

from tests.server import free_port, is_listening, wait_until


class NotInstalledError(Exception):
    pass


def program(name):
    debian = [*sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True), "/usr/sbin"]
    if found := shutil.which(name, path=os.pathsep.join([os.environ["PATH"], *map(str, debian)])):
        return found
    raise NotInstalledError(f"{name} is not installed; try apt install postgresql redis-server nginx")


class Daemon:
    """Subclasses give the `command` that runs it in the foreground."""

    user = None
    stop_signal = signal.SIGTERM

    def __init__(self):
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="basra-daemon-"))
        self.process = None

    def answers(self):
        return is_listening(self.port)

    def start(self):
        log = self.folder / "log"
        with log.open("a") as file:
            self.process = subprocess.Popen(self.command(), cwd=self.folder, user=self.user, stdout=file, stderr=file)

        def up():
            assert self.process.poll() is None, log.read_text()
            return self.answers()

        wait_until(up, 60, type(self).__name__)
        return self

    def stop(self, how=None):
        if self.process and self.process.poll() is None:
            self.process.send_signal(signal.SIGCONT)
            self.process.send_signal(how or self.stop_signal)
            self.process.wait(60)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)


class Postgres(Daemon):
    # It refuses to run as root.
    user = "postgres" if os.geteuid() == 0 else None
    stop_signal = signal.SIGINT

    def __init__(self, *options):
        self.options = options
        initdb = [program("initdb"), "data", "--username=basra", "--auth=trust", "--locale=C.UTF-8", "--no-sync"]
        super().__init__()
        if self.user:
            shutil.chown(self.folder, self.user)
        subprocess.run(initdb, cwd=self.folder, user=self.user, check=True, capture_output=True)
        self.url = f"postgres://basra@127.0.0.1:{self.port}/postgres"

    def command(self):
        return [program("postgres"), "-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", "", *self.options]

    def answers(self):
        try:
            psycopg.connect(self.url).close()
        except psycopg.OperationalError:
            return False
        return True

    def ask(self, query):
        with psycopg.connect(self.url) as connection:
            return connection.execute(query).fetchall()


class Redis(Daemon):
    def __init__(self, password=""):
        super().__init__()
        self.password = password

    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def command(self):
        options = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", "", "--requirepass", self.password]
        return [program("redis-server"), *options]

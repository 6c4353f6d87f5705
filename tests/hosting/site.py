"""The site in a container, as its operator works on it."""

import io
import json
import os
import re
import socket
import ssl
import subprocess
import tarfile
import time
from contextlib import contextmanager

from games.engine.moves import parse_move
from tests.hosting.container import HOST
from tests.hosting.people import Visitor
from tests.server import ROOT

CHECKOUT = "/root/basra"
ANSWERS = "--time-zone Africa/Cairo --preset egyptian --contact operator@basra.test"
STORED_MOVES = """
import json
from games.models import Match
print(json.dumps({
    match.get_absolute_url(): list(match.moves.order_by("ply").values_list("text", flat=True))
    for match in Match.objects.all()
}))
"""


def passed(what):
    print(f"  {time.strftime('%X')}  {what}", flush=True)


@contextmanager
def name_leads_here():
    """For this process, as the container's resolver says for the container."""
    look_up = socket.getaddrinfo
    socket.getaddrinfo = lambda host, *rest, **named: look_up("127.0.0.1" if host == HOST else host, *rest, **named)
    try:
        yield
    finally:
        socket.getaddrinfo = look_up


class Site:
    url = f"https://{HOST}"

    def __init__(self, container, acme_directory, authority):
        self.container, self.acme_directory, self.authority = container, acme_directory, str(authority)
        self.run, self.output = container.run, container.output
        self.version = 1
        names = subprocess.check_output(["git", "ls-files", "-zco", "--exclude-standard"], cwd=ROOT)
        pack = ["tar", "--create", "--null", "--ignore-failed-read", "--files-from=-"]
        self.working_tree = subprocess.check_output(pack, input=names, cwd=ROOT)

    def check_out(self, revision=None):
        """By default the working tree, with the version's mark on every page."""
        archive = subprocess.check_output(["git", "archive", revision], cwd=ROOT) if revision else self.working_tree
        self.run(f"rm -rf {CHECKOUT}")
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(self.container.path(CHECKOUT))
        if not revision:
            self.edit("templates/base.html", self.mark)

    @property
    def mark(self):
        return f"<!-- version {self.version} -->"

    def edit(self, name, addition):
        with self.container.path(f"{CHECKOUT}/{name}").open("a") as file:
            file.write(addition)

    def installer(self, arguments=""):
        return f"{CHECKOUT}/deploy/install --acme-directory {self.acme_directory} {arguments}"

    def install(self, arguments="", check=True):
        began = time.monotonic()
        done = self.run(self.installer(arguments), check)
        done.seconds = time.monotonic() - began
        return done

    def install_in_use(self, pair, arguments="", check=True):
        """While the pair play and someone browses. Gives the installer's result and the visitor."""
        is_released = self.run("test -e /opt/basra/built", check=False).returncode
        is_behind_nginx = not self.run("systemctl is-active nginx", check=False).returncode
        with pair.playing(), Visitor(self).browsing() as visitor:
            done = self.install(arguments, check)
        statuses = [error.status for error in visitor.errors]
        # The released version drops the form that it is reading when it is stopped.
        if is_released and 503 in statuses:
            statuses.remove(503)
        # nginx cannot hold a request, and answers 502. Nothing answers while Caddy takes its place.
        expected = {"no answer" if "--proxy caddy" in arguments else 502} if is_behind_nginx else set()
        assert set(statuses) <= expected, visitor.errors
        pair.move()
        self.assert_has_moves_of(pair)
        return done, visitor

    def python(self, code):
        self.container.write("/var/lib/trial.py", code)
        script = self.basra("shell --verbosity=0 -c 'exec(open(\"/var/lib/trial.py\").read(), {})'")
        return script.splitlines()[-1]

    def basra(self, arguments):
        if os.path.lexists(self.container.path("/usr/local/bin/basra")):
            return self.output(f"basra {arguments}")
        by_hand = "runuser -u basra -- env -C / $(grep -v '^#' /etc/basra.env) /opt/basra/bin/basra"
        return self.output(f"{by_hand} {arguments}")

    def assert_has_moves_of(self, pair):
        stored = json.loads(self.python(STORED_MOVES))
        for path, moves in pair.seen.items():
            assert [parse_move(text) for text in stored[path]] == moves, path

    @property
    def release(self):
        return self.output("readlink -f /opt/basra")

    @property
    def ports(self):
        return [int(port) for port in re.findall(r"basra@(\d+)", self.output("systemctl list-units --state=running"))]

    def certificate(self):
        with (
            socket.create_connection((HOST, 443), timeout=30) as plain,
            ssl.create_default_context(cafile=self.authority).wrap_socket(plain, server_hostname=HOST) as secure,
        ):
            return secure.getpeercert()

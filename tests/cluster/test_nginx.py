"""deploy/nginx.conf in the real nginx, with only its ports, paths and host changed."""

import re
import socket
import ssl
import subprocess
from contextlib import ExitStack

import pytest
import requests
from requests.adapters import HTTPAdapter
from websockets.sync.client import connect

from accounts import rates
from tests.clients import PASSWORD, Connection, play_out, tls_for_sockets
from tests.cluster.conftest import require
from tests.cluster.daemons import Daemon
from tests.cluster.tables import start_together
from tests.server import ROOT, free_port

pytestmark = pytest.mark.cluster

DEBIAN_EVENTS = "events {\n\tworker_connections 768;\n}"


class Nginx(Daemon):
    def __init__(self):
        super().__init__()
        self.plain_port = free_port()
        self.url = f"https://127.0.0.1:{self.port}"
        self.certificate = str(self.folder / "fullchain.pem")
        # Its workers drop root, and keep large bodies here.
        self.folder.chmod(0o755)
        request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=basra -addext subjectAltName=IP:127.0.0.1"
        command = [require("openssl"), *request.split(), "-keyout", "privkey.pem", "-out", self.certificate]
        subprocess.run(command, cwd=self.folder, check=True, capture_output=True)

    def in_front_of(self, one, two):
        site = re.sub(r"listen \[::\].*", "", (ROOT / "deploy" / "nginx.conf").read_text())
        for theirs, ours in {
            "127.0.0.1:8001": f"127.0.0.1:{one.port}",
            "127.0.0.1:8002": f"127.0.0.1:{two.port}",
            "listen 80;": f"listen 127.0.0.1:{self.plain_port};",
            "listen 443 ": f"listen 127.0.0.1:{self.port} ",
            "/etc/letsencrypt/live/basra.example": str(self.folder),
            "/var/log/nginx": str(self.folder),
            "https://basra.example": self.url,
        }.items():
            assert theirs in site
            site = site.replace(theirs, ours)
        scratch = "".join(f"{use}_temp_path {use};" for use in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        main = f"daemon off; pid pid;\n{DEBIAN_EVENTS}\nhttp {{ {scratch}\n{site} }}"
        raise_limits = ["sed", "-f", ROOT / "deploy" / "nginx-limits.sed"]
        (self.folder / "nginx.conf").write_text(subprocess.check_output(raise_limits, input=main, text=True))
        return self

    def command(self):
        # systemd starts it with room for 1,024 open files.
        return [
            require("prlimit"),
            "--nofile=1024:",
            require("nginx"),
            "-p",
            self.folder,
            "-c",
            "nginx.conf",
            "-e",
            "error.log",
        ]


class Browser(requests.Session):
    """It comes from a loopback address of its own."""

    def __init__(self, nginx, address):
        super().__init__()
        self.nginx, self.verify, self.trust_env = nginx, nginx.certificate, False
        adapter = HTTPAdapter()
        adapter.init_poolmanager(1, 1, source_address=(address, 0))
        self.mount("https://", adapter)
        self.get(nginx.url + "/accounts/signup/")

    def submit(self, path, **fields):
        headers = {"X-CSRFToken": self.cookies["csrftoken"], "Origin": self.nginx.url}
        return self.post(self.nginx.url + path, fields, headers=headers, allow_redirects=False, timeout=30)

    def open_socket(self, path):
        opening = connect(
            f"wss://127.0.0.1:{self.nginx.port}/ws{path}",
            ssl=tls_for_sockets(self.verify),
            origin=self.nginx.url,
            additional_headers={"Cookie": f"sessionid={self.cookies['sessionid']}"},
            proxy=None,
            open_timeout=30,
        )
        return Connection(opening.__enter__())


@pytest.fixture
def site(node):
    nginx = Nginx()
    settings = {"BASRA_PUBLIC_URL": nginx.url, "BASRA_TRUSTED_PROXIES": "127.0.0.1", "BASRA_RATE_LIMITS": "on"}
    processes = start_together(node(**settings), node(**settings))
    with nginx.in_front_of(*processes):
        yield nginx, processes


def test_a_match_is_played_over_tls_through_nginx_while_one_process_dies(site):
    nginx, processes = site
    mona, sami = Browser(nginx, "127.0.0.2"), Browser(nginx, "127.0.0.3")
    lobby = mona.get(f"http://127.0.0.1:{nginx.plain_port}/")
    assert lobby.url == nginx.url + "/" and "max-age" in lobby.headers["Strict-Transport-Security"]
    assert mona.get(nginx.url + re.search(r'/static/[^"]+\.css', lobby.text)[0]).status_code == 200
    for browser, name in ((mona, "mona"), (sami, "sami")):
        assert browser.submit("/accounts/signup/", username=name, password1=PASSWORD, password2=PASSWORD).is_redirect
        assert all(cookie.secure for cookie in browser.cookies if cookie.name in ("sessionid", "csrftoken"))
    path = mona.submit("/play/new/", target=0).headers["Location"]
    assert nginx.url + path in mona.get(nginx.url + path).text
    sami.submit(path + "join/")

    processes[0].kill()
    sockets = [browser.open_socket(path) for browser in (mona, sami)]
    for table_socket in sockets:
        table_socket.send(seed="1" * 32)
    for table_socket in sockets:
        table_socket.until(lambda table: table.status == "playing")
    assert {table.status for table in play_out(sockets)} == {"finished"}
    assert "permessage-deflate" in sockets[0].socket.response.headers["Sec-WebSocket-Extensions"]

    assert mona.submit("/records/", text=mona.get(nginx.url + path + "record.json").text).is_redirect
    assert "up to 1 MB" in mona.submit("/records/", text="x" * 5_000_000).text
    mona.get(nginx.url + "/accounts/password/reset/key/1-secretpart/")
    mona.get(nginx.url + "/accounts/operator/key/secretpart/")
    assert "secretpart" not in "".join(log.read_text() for log in nginx.folder.glob("*.log"))


def test_limits_see_each_clients_own_address_whatever_it_claims(site):
    nginx, _ = site
    guesser, neighbour = Browser(nginx, "127.0.0.2"), Browser(nginx, "127.0.0.3")
    statuses, guessed_link = [], "/accounts/password/reset/key/1-guess/"
    for attempt in range(rates.RESETS.most + 1):
        guesser.headers["X-Forwarded-For"] = f"203.0.113.{attempt}"
        statuses.append(guesser.submit(guessed_link).status_code)
    assert statuses[-1] == 429 and 429 not in statuses[:-1]
    assert neighbour.submit(guessed_link).status_code != 429


def open_sockets(nginx, count, stack):
    """Gives the status of each handshake. A library's client would cost a thread for each socket."""
    context = ssl.create_default_context(cafile=nginx.certificate)
    handshake = (
        f"GET /ws/lobby/ HTTP/1.1\r\nHost: 127.0.0.1:{nginx.port}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        f"Sec-WebSocket-Key: {'A' * 22}==\r\nSec-WebSocket-Version: 13\r\n\r\n"
    )
    for _ in range(count):
        plain = socket.create_connection(("127.0.0.1", nginx.port), 30)
        plain.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        client = stack.enter_context(context.wrap_socket(plain, server_hostname="127.0.0.1"))
        client.sendall(handshake.encode())
        yield client.recv(12)[-3:].decode()


def test_one_nginx_worker_carries_more_sockets_than_debians_limits_allow(servers):
    nginx = Nginx()
    site = servers(BASRA_PUBLIC_URL=nginx.url).start()
    with nginx.in_front_of(site, site), ExitStack() as stack:
        assert set(open_sockets(nginx, 800, stack)) == {"101"}
        assert Browser(nginx, "127.0.0.2").get(nginx.url).status_code == 200

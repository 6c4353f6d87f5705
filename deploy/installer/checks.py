"""What must be true of the server before anything is installed."""

import errno
import http.client
import secrets
import shutil
import socket
import threading
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

from .machine import InstallError, attempt

# A release with its packages, and pip's downloads.
LEAST_FREE_BYTES = 1_200_000_000
_LISTENING = "0A"


def check_disk(folder: Path) -> None:
    if (free := shutil.disk_usage(folder).free) < LEAST_FREE_BYTES:
        raise InstallError(f"{folder} has {free / 1e9:.1f} GB free, and this needs {LEAST_FREE_BYTES / 1e9} GB")


def listener_on(port: int) -> str | None:
    """The name of the program that listens on this TCP port."""
    sockets = {
        f"socket:[{fields[9]}]"
        for table in Path("/proc/net").glob("tcp*")
        for fields in map(str.split, table.read_text().splitlines()[1:])
        if fields[3] == _LISTENING and int(fields[1].rpartition(":")[2], 16) == port
    }
    if not sockets:
        return None
    for descriptor in Path("/proc").glob("[0-9]*/fd/*"):
        with suppress(OSError):
            if str(descriptor.readlink()) in sockets:
                return (descriptor.parent.parent / "comm").read_text().strip()
    return "another program"


def check_ports(ports: Iterable[int], allowed: Iterable[str] = (), advice: str = "") -> None:
    for port in ports:
        if (program := listener_on(port)) and program not in allowed:
            raise InstallError(f"port {port} is taken by {program}; stop that{advice}")


def addresses_of(host: str) -> list[str]:
    # DNS first, since /etc/hosts often gives a server's own name as a loopback address.
    found = attempt("getent", "-s", "dns", "ahosts", host).stdout or attempt("getent", "ahosts", host).stdout
    return sorted({line.split()[0] for line in found.splitlines()})


def check_name(host: str) -> None:
    """Every address must lead here, since a certificate authority may try any of them."""
    if not (addresses := addresses_of(host)):
        raise InstallError(
            f"{host} has no address; add an A record for it with this server's, and wait until it is known"
        )
    if elsewhere := [address for address in addresses if not (_is_own(address) or _is_forwarded_here(address, host))]:
        own = attempt("hostname", "--all-ip-addresses").stdout.split()
        raise InstallError(
            f"{host} leads to {', '.join(elsewhere)}, and not to this server{f' ({own[0]})' if own else ''}; correct"
            " its DNS records, or open port 80 in the firewall. If a router forwards ports 80 and 443 here, add"
            " --skip-name-check"
        )


def _is_own(address: str) -> bool:
    try:
        with socket.socket(socket.AF_INET6 if ":" in address else socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.bind((address, 0))
            # Some servers may bind any address, but none has a route from another's. This sends nothing.
            probe.connect(probe.getsockname())
    except OSError:
        return False
    return True


def _is_forwarded_here(address: str, host: str) -> bool:
    """A rented server's public address is often its provider's, who passes connections on."""
    token = secrets.token_hex(16)
    try:
        with _answering(token), closing(http.client.HTTPConnection(address, 80, timeout=5)) as connection:
            connection.request("GET", "/", headers={"Host": host})
            return connection.getresponse().read(len(token)) == token.encode()
    except (OSError, http.client.HTTPException) as error:
        # With a proxy of ours on the port there is no asking. Its certificate will tell.
        return isinstance(error, OSError) and error.errno == errno.EADDRINUSE


@contextmanager
def _answering(token: str) -> Iterator[None]:
    class Handler(BaseHTTPRequestHandler):
        timeout = 5

        def do_GET(self) -> None:
            self.wfile.write(f"HTTP/1.0 200 OK\r\n\r\n{token}".encode())

    with HTTPServer(("", 80), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield
        finally:
            server.shutdown()

"""Caddy, which gets and renews the certificate, and holds visitors' requests during a restart."""

import re
import socket
import ssl
import time
from contextlib import ExitStack
from pathlib import Path
from string import Template

from .checks import listener_on
from .machine import DEPLOY, InstallError, attempt, install_packages, last_lines, read, run, say, wait_for, write

MAIN = Path("/etc/caddy/Caddyfile")
SITE = Path("/etc/caddy/basra.caddy")
NGINX_SITE = Path("/etc/nginx/conf.d/basra.conf")
CERTIFICATE_SECONDS = 120


def is_in_use() -> bool:
    return SITE.exists()


def site_file(host: str, ports: list[int], acme_directory: str) -> str:
    return Template((DEPLOY / "basra.caddy").read_text()).substitute(
        host=host,
        upstreams=" ".join(f"127.0.0.1:{port}" for port in ports),
        authority=f"tls {{\n\t\tca {acme_directory}\n\t}}" if acme_directory else "# Caddy's own choice.",
    )


def _stored_authority() -> str:
    found = re.search(r"^\s*ca (\S+)$", read(SITE) or "", re.MULTILINE)
    return found[1] if found else ""


def _main_file() -> str:
    """Debian's sample is replaced. One that someone has edited keeps its other sites."""
    line, text = f"import {SITE.name}\n", read(MAIN) or ""
    if str(MAIN) not in attempt("dpkg", "--verify", "caddy").stdout:
        return line
    return text if line in text else f"{text}\n{line}"


def check_nginx_can_go(*hosts: str) -> None:
    lines = re.findall(r"^[^#\n]*\bserver_name\s([^;]*);", attempt("nginx", "-T").stdout, re.MULTILINE)
    if others := sorted({name for line in lines for name in line.split()} - {*hosts, "_", "localhost"}):
        raise InstallError(
            f"nginx also serves {', '.join(others)}, which would stop with it; move that first, or leave out --proxy"
        )


def set_up(undo: ExitStack, host: str, ports: list[int], acme_directory: str | None) -> None:
    install_packages("caddy")
    wanted = {SITE: site_file(host, ports, acme_directory or _stored_authority()), MAIN: _main_file()}
    before = {path: read(path) for path in wanted}
    began = int(time.time())
    # Enabling and disabling take seconds, so they come while the site still answers.
    run("systemctl", "enable", "caddy")
    if listener_on(443) == "nginx":
        say("Replacing nginx with Caddy.")
        undo.callback(run, "systemctl", "enable", "--now", "nginx")
        undo.callback(run, "systemctl", "disable", "--now", "caddy")
        run("systemctl", "disable", "nginx")
        # It gives up its ports at once, and then waits seconds for its sockets to close.
        run("systemctl", "stop", "--no-block", "nginx")
        wait_for(lambda: not (listener_on(80) or listener_on(443)), 30)
    # A reload closes every socket, so it is kept for a change.
    if wanted != before or listener_on(443) != "caddy":
        undo.callback(_load, before)
        _load(wanted)
    if not _has_certificate(host):
        say(f"Getting a certificate for {host}.")
        if not wait_for(lambda: _has_certificate(host), CERTIFICATE_SECONDS):
            log = attempt("journalctl", "-q", "-o", "cat", "-u", "caddy", f"--since=@{began}").stdout
            errors = "\n".join(re.findall(r'"error":"(.+?)"[,}]', log))
            raise InstallError(
                f"no trusted certificate came for {host}; ports 80 and 443 must be open to the internet, in this"
                f" server's firewall and its provider's{last_lines(errors, 2)}"
            )


def _load(files: dict[Path, str] | dict[Path, str | None]) -> None:
    for path, text in files.items():
        write(path, text)
    run("systemctl", "reload-or-restart", "caddy")


def _has_certificate(host: str) -> bool:
    try:
        with (
            socket.create_connection(("127.0.0.1", 443), timeout=5) as plain,
            ssl.create_default_context().wrap_socket(plain, server_hostname=host),
        ):
            return True
    except OSError:
        return False

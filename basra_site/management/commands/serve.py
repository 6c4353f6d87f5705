import socket
import sys
from typing import Any

from daphne.endpoints import build_endpoint_description_strings
from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from django.db import connections
from django.utils import timezone
from twisted.internet import reactor

from accounts import operators
from basra_site.server import startup
from basra_site.server.patches import checks
from basra_site.web import limits
from basra_site.web.command import PlainCommand
from basra_site.web.hosts import own_addresses


class Command(PlainCommand):
    help = "Migrate, then run the whole site: pages, sockets, static files, clocks and bots."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets others on your network in")
        parser.add_argument("--port", type=int, default=8000, help="0 takes any free port")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        if not 0 <= port <= 65535:
            raise CommandError(f"there is no port {port}; give --port a number from 1 to 65535")
        host = _resolve(host)
        checks.exit_if_changed()
        startup.prepare()
        from basra_site.asgi import application
        from basra_site.server.patches.daphne import QuietServer

        twisted: Any = reactor

        def ready() -> None:
            # The database is read before the loop runs, and only once the port is ours: a new link ends the last.
            lacks_operator = not operators.any_active()
            # Anything but a terminal may be a log, which others can read.
            link = operators.new_link(timezone.now()) if lacks_operator and self.stdout.isatty() else None
            connections.close_all()
            # Announce on the next turn of the loop, once the reactor has installed its SIGTERM handler.
            twisted.callLater(0, self._announce, host, server.listening_addresses[0][1], lacks_operator, link)

        server: QuietServer = QuietServer(
            application,
            # Twisted queues only 50 connections, and after a restart every page reconnects at once.
            [f"{endpoint}:backlog=4096" for endpoint in build_endpoint_description_strings(host=host, port=port)],
            ready_callable=ready,
            # Daphne allows 5 seconds, which a crowd that reconnects together can use up in the queue.
            websocket_handshake_timeout=15,
            websocket_max_message_size=limits.FRAME_BYTES,
            websocket_max_frame_size=limits.FRAME_BYTES,
        )
        server.run()
        if server.abort_start:
            raise CommandError(
                f"cannot listen on {host}:{port} ({server.listen_failure}); choose another with --host or --port"
            )

    def _announce(self, host: str, port: int, lacks_operator: bool, link: str | None) -> None:
        own = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        local = f"http://{f'[{own}]' if ':' in own else own}:{port}"
        lines = [f"Basra is at {local}/"]
        if settings.PUBLIC_URL:
            lines.append(f"Its public address is {settings.PUBLIC_URL}/")
        elif host == "0.0.0.0":
            lines += [f"Friends on your network can open http://{address}:{port}/" for address in own_addresses()]
        if link:
            lines.append(f"To become its operator, open {settings.PUBLIC_URL or local}{link}")
        elif lacks_operator:
            lines.append("It has no operator yet. For a link that makes you one, run: basra operator_link")
        if sys.platform == "win32":
            # Daphne's event loop uses select() there, which takes 512 sockets.
            lines.append("On Windows the server stops at about 500 connections. For more, use Linux or WSL 2.")
        self.stdout.write("\n".join(lines))
        self.stdout.flush()


def _resolve(host: str) -> str:
    try:
        found = socket.getaddrinfo(host.strip("[]"), None, type=socket.SOCK_STREAM)
    except (OSError, ValueError):
        raise CommandError(f"{host!r} is not an address; give --host one like 127.0.0.1 or 0.0.0.0") from None
    # IPv4 first, since a browser that is told "localhost" tries both.
    return str(min(found)[4][0])

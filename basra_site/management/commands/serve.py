from typing import Any

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server
from django.conf import settings
from django.core.management import call_command
from django.core.management.base import CommandError, CommandParser
from django.db import connections
from filelock import FileLock

from basra_site.command import PlainCommand

LARGEST_FRAME = 64 * 1024


class Command(PlainCommand):
    help = "Migrate, then run the whole site: pages, sockets, static files, clocks and bots."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets others on your network in")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        with FileLock(settings.DATA_DIR / "migrate.lock"):
            call_command("migrate", verbosity=0, interactive=False)
        connections.close_all()
        from basra_site.asgi import application

        def announce() -> None:
            self.stdout.write(f"Basra is at http://{host}:{server.listening_addresses[0][1]}/")
            self.stdout.flush()

        server = Server(
            application,
            build_endpoint_description_strings(host=host, port=port),
            ready_callable=announce,
            websocket_max_message_size=LARGEST_FRAME,
            websocket_max_frame_size=LARGEST_FRAME,
        )
        server.run()
        if server.abort_start:
            raise CommandError(f"cannot listen on {host}:{port}; choose another with --host or --port")

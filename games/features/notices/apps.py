from django.apps import AppConfig


class NoticesConfig(AppConfig):
    name = "games.features.notices"

    def ready(self) -> None:
        # Importing these registers their subscribers, jobs and socket.
        from . import jobs, sockets, tracking  # noqa: F401
        from .push import sending, subscriptions  # noqa: F401

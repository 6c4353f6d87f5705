from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class TournamentsConfig(AppConfig):
    name = "games.features.tournaments"
    verbose_name = _("Tournaments")

    def ready(self) -> None:
        # Importing these registers their origin, subscribers, job and socket.
        from . import account_changes, audit, jobs, signing_up, sockets, tables, trophies  # noqa: F401

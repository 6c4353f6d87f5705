from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ClubsConfig(AppConfig):
    name = "games.features.clubs"
    verbose_name = _("Clubs")

    def ready(self) -> None:
        # Importing these registers their origin and subscribers.
        from . import membership, results, tables  # noqa: F401

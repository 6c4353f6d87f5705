from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ModerationConfig(AppConfig):
    name = "games.features.moderation"
    verbose_name = _("Moderation")

    def ready(self) -> None:
        # Importing these registers their subscribers and the job that ends sanctions.
        from . import account_changes, banned, sanctions, words  # noqa: F401

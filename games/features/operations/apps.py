from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class OperationsConfig(AppConfig):
    name = "games.features.operations"
    verbose_name = _("Running the site")

    def ready(self) -> None:
        # Importing this registers the periodic jobs.
        from . import jobs  # noqa: F401

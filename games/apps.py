from django.apps import AppConfig, apps
from django.utils.translation import gettext_lazy as _


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Matches and ratings")

    def ready(self) -> None:
        from .installing import install_all

        install_all(apps.get_app_configs())

from typing import Any

from django.apps import AppConfig, apps
from django.core import checks
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models.signals import post_migrate
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.bots import readiness


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Matches and ratings")

    def ready(self) -> None:
        from .installing import install_all

        install_all(apps.get_app_configs())
        post_migrate.connect(_follow_site_zone, sender=self)
        checks.register(_check_numba)


def _check_numba(**kwargs: Any) -> list[checks.CheckMessage]:
    if readiness.is_installed():
        return []
    return [checks.Warning(str(readiness.CoreMissingError()), hint="Try: pip install numba", id="games.W001")]


def _follow_site_zone(**kwargs: Any) -> None:
    """The last step of every `migrate`, and so of every start. A migration would run once, and zones change again."""
    from .services.clocks import time_zone

    if "games_calendar" in connection.introspection.table_names() and not time_zone.is_up_to_date():
        executor = MigrationExecutor(connection)
        if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
            time_zone.follow_site_zone(timezone.now())

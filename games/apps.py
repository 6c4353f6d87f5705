from typing import Any

from django.apps import AppConfig, apps
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models.signals import post_migrate
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Matches and ratings")

    def ready(self) -> None:
        from .installing import install_all

        install_all(apps.get_app_configs())
        post_migrate.connect(_follow_site_zone, sender=self)


def _follow_site_zone(**kwargs: Any) -> None:
    """The last step of every `migrate`, and so of every start. A migration would run once, and zones change again."""
    from .services.clocks import time_zone

    if "games_calendar" in connection.introspection.table_names() and not time_zone.is_up_to_date():
        executor = MigrationExecutor(connection)
        if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
            time_zone.follow_site_zone(timezone.now())

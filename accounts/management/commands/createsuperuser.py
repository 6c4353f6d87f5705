from typing import Any

from django.contrib.auth.management.commands import createsuperuser
from django.core.management import call_command
from django.db import connections

from accounts.models import User


class Command(createsuperuser.Command):
    """Django's command, able to run before the site has ever been served."""

    requires_migrations_checks = False

    def handle(self, *args: Any, **options: Any) -> None:
        if User._meta.db_table not in connections[options["database"]].introspection.table_names():
            call_command("migrate", database=options["database"], verbosity=0)
        super().handle(*args, **options)

from copy import copy
from typing import Any

from django.contrib.auth.management.commands import createsuperuser
from django.core.management import call_command
from django.db import connections

from accounts.models import User
from accounts.names import validate_operator_name


class Command(createsuperuser.Command):
    """Django's command, but it allows names like Admin, and works before the first `basra serve`."""

    requires_migrations_checks = False

    def handle(self, *args: Any, **options: Any) -> None:
        if User._meta.db_table not in connections[options["database"]].introspection.table_names():
            call_command("migrate", database=options["database"], verbosity=0)
        self.username_field = copy(self.username_field)
        self.username_field.validators = [validate_operator_name]
        super().handle(*args, **options)

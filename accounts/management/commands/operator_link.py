from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from django.db import connection
from django.utils import timezone

from accounts import operators
from accounts.models import OperatorLink
from basra_site.web.command import SiteCommand


class Command(SiteCommand):
    help = "Print a link that makes its user the operator. It works once, within a day, and replaces any earlier one."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--if-none", action="store_true", help="do nothing if the site has an active operator")

    def handle(self, *args: Any, if_none: bool, **options: Any) -> None:
        if OperatorLink._meta.db_table not in connection.introspection.table_names():
            raise CommandError("the database is from an older version; start the site, or run basra migrate")
        if not (if_none and operators.any_active()):
            self.stdout.write((settings.PUBLIC_URL or "http://127.0.0.1:8000") + operators.new_link(timezone.now()))
            if not settings.PUBLIC_URL:
                self.stderr.write("If the site is on another port, put that in place of 8000.", style_func=str)

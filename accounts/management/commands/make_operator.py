from typing import Any

from django.core.management.base import CommandError, CommandParser
from django.db import DatabaseError

from accounts.models import User
from accounts.operators import promote
from basra_site.web.command import PlainCommand


class Command(PlainCommand):
    help = "Give an existing account full access to the admin, at /admin/."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", nargs="+", help="the account's name, in any spelling")

    def handle(self, *args: Any, name: list[str], **options: Any) -> None:
        wanted = " ".join(name)
        try:
            user = User.objects.get_by_natural_key(wanted)
        except User.DoesNotExist:
            raise CommandError(f"No account is named {wanted!r}. Sign up on the site first.") from None
        except DatabaseError as error:
            cause = str(error).partition("\n")[0]
            raise CommandError(f"The accounts cannot be read ({cause}). Run `basra serve` and sign up.") from None
        if not user.is_active:
            raise CommandError(f"The account {user.username} is deactivated or deleted.")
        promote(user)
        self.stdout.write(f"{user.username} is now an operator, and can open /admin/.")

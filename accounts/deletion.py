from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.utils import timezone

from . import preferences
from .models import User


@transaction.atomic
def delete_account(user: User) -> None:
    """Wipe all that names the player. The row stays, so that opponents' histories are whole."""
    # No name may hold a full stop, so nobody can have taken this one.
    user.username = f"deleted.{user.pk}"
    user.email = user.language = ""
    user.last_table = {}
    user.last_login = None
    user.set_unusable_password()
    for name, default in preferences.DEFAULTS.items():
        setattr(user, name, default)
    user.is_active = user.is_staff = user.is_superuser = False
    user.deleted_at = timezone.now()
    user.save()
    user.groups.clear()
    user.user_permissions.clear()
    logged = LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(User), object_id=user.pk)
    logged.update(object_repr=user.username)

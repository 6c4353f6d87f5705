from functools import partial
from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.utils import timezone

from basra_site.web.hooks import Hook

from . import deletion_log, preferences
from .models import Challengers, EarlierName, User

# For locks that come before the player's own row.
about_to_be_deleted = Hook[User]()
# The name is gone by now, but the player's other rows are still there.
account_deleted = Hook[User]()
# A deleted account keeps its row, so nothing cascades. This removes the rest.
erasing = Hook[User]()


@receiver(post_save, sender=User)
def _tell_subscribers(instance: User, **_: Any) -> None:
    if instance.deleted_at:
        with transaction.atomic():
            account_deleted.send(instance)
            erasing.send(instance)


@transaction.atomic
def delete_account(user: User) -> None:
    """Erase everything that identifies the player. The row stays, so that opponents keep their matches."""
    about_to_be_deleted.send(user)
    # A guest is deleted for being idle, which would happen again by itself.
    if not user.is_guest:
        transaction.on_commit(partial(deletion_log.add, user.pk, user.date_joined))
    if user.email:
        # It is erased from texts as the names are. Saving notes the present name.
        EarlierName.objects.get_or_create(user=user, name=user.email)
    # Names cannot contain a full stop, so this one is always free.
    user.username = f"deleted.{user.pk}"
    user.email = user.language = user.guest_name = ""
    user.last_table, user.preset, user.teams = {}, "", False
    user.last_login = user.removed_name_key = None
    user.has_messages, user.shows_online, user.challengers = False, True, Challengers.ANYONE
    user.set_unusable_password()
    for name, default in preferences.DEFAULTS.items():
        setattr(user, name, default)
    user.is_active = user.is_staff = user.is_superuser = False
    user.deleted_at = user.deleted_at or timezone.now()
    user.save()
    user.groups.clear()
    user.user_permissions.clear()
    logged = LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(User), object_id=user.pk)
    logged.update(object_repr=user.username)

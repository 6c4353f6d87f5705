"""Removes a name, gives it back, or takes the player's new one."""

import secrets
from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext, override

from accounts import names
from accounts.models import User
from games.engine.errors import N_
from games.extension import RefusedError, lock_user

from .models import Action, Entry, Kind


def remove_name(player: User) -> str:
    """Show a number in place of the name from now on, and return the name."""
    if player.is_guest:
        removed, player.guest_name = player.guest_name, str(100 + secrets.randbelow(900))
    else:
        removed, player.removed_name_key = player.username, player.name_key
        player.username, player.shape_is_unique = _numbered_name(player.language), True
    _save_name(player)
    return removed


def restore_name(player: User, name: str) -> None:
    if player.is_guest:
        player.guest_name = name
    else:
        # Its key was kept, but a look-alike may have signed up meanwhile.
        player.username, player.removed_name_key, player.shape_is_unique = name, None, False
    _save_name(player)


@transaction.atomic
def choose_name(user_id: int, name: str, now: datetime) -> None:
    """Raises IntegrityError if someone has taken the name since it was checked."""
    player = lock_user(user_id)
    if not player or not player.removed_name_key:
        raise RefusedError(N_("your name does not need changing"))
    give_name(player, name)
    Entry.objects.create(operator=player, action=Action.NAME_CHOSEN, player=player, detail=name, created_at=now)


def give_name(player: User, name: str) -> None:
    player.username, player.removed_name_key, player.shape_is_unique = name, None, True
    _save_name(player)
    player.sanctions.filter(kind=Kind.RENAME).delete()


def _numbered_name(language: str) -> str:
    with override(language or None):
        while True:
            name = gettext("Player %(number)s") % {"number": 100_000 + secrets.randbelow(900_000)}
            if not (User.objects.signing_in_as(name) | User.objects.filter(name_shape=names.shape(name))).exists():
                return name


def _save_name(player: User) -> None:
    player.save(update_fields=["username", "guest_name", "removed_name_key", "shape_is_unique"])

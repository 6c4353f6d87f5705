"""Erases a deleted player from everything that `stores` declares."""

from collections.abc import Collection
from datetime import datetime
from functools import cache

from django.db import transaction

from accounts import mentions
from accounts.models import EarlierName, User
from accounts.names import fold
from games.feature import stored_rows


def erase(user: User) -> None:
    names = set(EarlierName.objects.filter(user=user).values_list("name", flat=True))
    for rows in stored_rows():
        if rows.owner and not rows.kept:
            rows.model._default_manager.filter(**{rows.owner: user.pk}).delete()
        elif rows.blanked:
            rows.model._default_manager.filter(**{rows.owner: user.pk}).update(**rows.blanked)
    if names:
        _erase_mentions(names)


def _erase_mentions(names: Collection[str]) -> None:
    @cache
    def others() -> list[str]:
        """A text about Mona Ali, or about whoever has the name now, is not about Mona."""
        living = User.objects.filter(deleted_at=None, guest_name="").values_list("username", flat=True)
        return [other for name in names for other in living.filter(name_key__contains=fold(name))]

    for rows in stored_rows():
        manager = rows.model._default_manager
        for column in rows.mentions.split():
            for text in manager.order_by().values_list(column, flat=True).distinct():
                if text and mentions.may_mention(text, names) and mentions.without(text, names) != text:
                    nearby = [other for other in others() if mentions.may_mention(text, [other])]
                    manager.filter(**{column: text}).update(**{column: mentions.without(text, names, nearby)})


def finish_earlier_deletions(_now: datetime) -> bool:
    """Migrations note the names that deletions by earlier versions left behind, and this erases them."""
    left = EarlierName.objects.filter(user__deleted_at__isnull=False).select_related("user").first()
    if left:
        with transaction.atomic():
            erase(left.user)
    return left is not None

"""Keeps a message for a player until their next page."""

from collections.abc import Collection
from datetime import datetime

from django.db import transaction

from accounts.models import User
from games.extension import lock_users

from .models import Kind, Message, Sanction

MOST_ON_A_PAGE = 5


@transaction.atomic
def tell(messages: Collection[Message]) -> None:
    alive = {pk for pk, user in lock_users({one.user_id for one in messages}).items() if not user.deleted_at}
    Message.objects.bulk_create(one for one in messages if one.user_id in alive)
    User.objects.filter(pk__in=alive).update(has_messages=True)


def deliver_stored(now: datetime) -> None:
    """Marks the accounts whose messages were stored without their locks. As a job, it makes up for a crash."""
    if not (unmarked := set(Message.objects.filter(user__has_messages=False).values_list("user", flat=True))):
        return
    with transaction.atomic():
        lock_users(unmarked)
        Message.objects.filter(user__in=unmarked, user__deleted_at__isnull=False).delete()
        User.objects.filter(pk__in=unmarked, deleted_at=None).update(has_messages=True)


@transaction.atomic
def take_messages(user_id: int) -> list[Message]:
    """The oldest messages, which are now deleted. Any more wait for the page after."""
    lock_users([user_id])
    # A removed name that is over has news of its own, or ended with the player's choice of another.
    Message.objects.filter(user=user_id, kind=Kind.RENAME, sanction=None).delete()
    waiting = Message.objects.filter(user=user_id).select_related("sanction", "report__player").order_by("pk")
    found = list(waiting[: MOST_ON_A_PAGE + 1])
    taken = found[:MOST_ON_A_PAGE]
    Message.objects.filter(pk__in=[one.pk for one in taken]).delete()
    User.objects.filter(pk=user_id).update(has_messages=found != taken)
    return taken


def note_shown(ban: Sanction) -> None:
    """A banned player reads the reason outside their account. Only one who never did is told it afterwards."""
    Message.objects.filter(sanction=ban).delete()

"""Adding and removing notices, which also tells their players' pages and queues their pushes."""

from collections.abc import Collection
from dataclasses import dataclass

from django.db import transaction

from games.extension import Event, publish, user_topic

from .models import Notice, Push, Subscription


@dataclass(frozen=True, slots=True)
class NoticesChanged(Event):
    pass


@transaction.atomic(savepoint=False)
def replace(old: Collection[Notice], new: Collection[Notice]) -> None:
    """The caller holds the lock of each new notice's match."""
    if old:
        Notice.objects.filter(pk__in=[notice.pk for notice in old]).delete()
    Notice.objects.bulk_create(new)
    if loud := [notice for notice in new if not notice.quiet]:
        browsers = Subscription.objects.filter(user__in={notice.user_id for notice in loud}).values_list("pk", "user")
        Push.objects.bulk_create(
            Push(notice=notice, subscription_id=browser, due_at=notice.created_at)
            for browser, user_id in browsers
            for notice in loud
            if notice.user_id == user_id
        )
    for user_id in {notice.user_id for notice in (*old, *new)}:
        publish(user_topic(user_id), NoticesChanged())

"""Adding and removing notices, which also tells their players' pages and queues their pushes."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from django.db import transaction

from accounts.models import User
from games.extension import Event, hidden_by_viewer, publish, user_topic

from .kinds import Kind, known_kinds
from .models import Notice, Push, Subscription


@dataclass(frozen=True, slots=True)
class NoticesChanged(Event):
    pass


@transaction.atomic(savepoint=False)
def replace(old: Collection[Notice], new: Collection[Notice]) -> None:
    """The caller holds the lock of each new notice's match or thing."""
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
    refresh_pages([*old, *new])


def refresh_pages(notices: Iterable[Notice]) -> None:
    for user_id in {notice.user_id for notice in notices}:
        publish(user_topic(user_id), NoticesChanged())


def _key(notice: Notice) -> tuple[object, ...]:
    return notice.user_id, notice.kind, notice.match_id, notice.about, notice.part


def differences(stored: Iterable[Notice], wanted: Iterable[Notice]) -> tuple[list[Notice], list[Notice]]:
    """What to remove and what to add. A notice that is still wanted is left as it is, unless its step has risen."""
    old, new = {_key(notice): notice for notice in stored}, []
    for notice in wanted:
        if (same := old.get(_key(notice))) and same.step >= notice.step:
            del old[_key(notice)]
        else:
            new.append(notice)
    return list(old.values()), new


def _to_the_living(notices: Collection[Notice]) -> list[Notice]:
    deleted = User.objects.filter(pk__in={notice.user_id for notice in notices}).exclude(deleted_at=None)
    gone = set(deleted.values_list("pk", flat=True))
    return [notice for notice in notices if notice.user_id not in gone]


def follow(kind: Kind, about: int, wanted: Iterable[Notice]) -> None:
    """Make these the only notices of this kind about a thing. Call it in each transaction that changes the thing."""
    old, new = differences(Notice.objects.filter(kind=kind.name, about=about, match=None), wanted)
    if old or new:
        replace(old, _to_the_living(new))


def tell(news: Collection[Notice], outdating: Collection[Kind] = ()) -> None:
    """Add news, in the transaction that makes it true. It replaces the same news, and any of the `outdating` kinds."""
    if not news:
        return
    hidden = hidden_by_viewer({notice.user_id for notice in news if notice.who_id})
    new = {_key(one): one for one in _to_the_living(news) if one.who_id not in hidden.get(one.user_id, ())}
    kinds = {notice.kind for notice in news} | {kind.name for kind in outdating}
    replaced = {(user_id, kind, *rest) for user_id, own, *rest in new for kind in (own, *(k.name for k in outdating))}
    stored = Notice.objects.filter(user__in={notice.user_id for notice in news}, kind__in=kinds)
    replace([notice for notice in stored if _key(notice) in replaced], list(new.values()))


@transaction.atomic
def mark_seen(notices: Collection[Notice]) -> None:
    """News goes. A notice that waits stays, but is no longer worth a pop-up or a push, unless it is a last reminder."""
    news = {name for name, kind in known_kinds().items() if kind.is_news}
    waiting = [notice for notice in notices if notice.kind not in news and not notice.quiet]
    Notice.objects.filter(pk__in=[notice.pk for notice in waiting]).update(quiet=True)
    Push.objects.filter(notice__in=[notice.pk for notice in waiting if not notice.urgent]).delete()
    refresh_pages(waiting)
    replace([notice for notice in notices if notice.kind in news], ())

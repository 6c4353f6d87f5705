"""Following and blocking."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import Challengers, User
from basra_site.web import limits, rows
from games.engine.errors import N_
from games.extension import NotAllowedError, RefusedError, TooManyError, check_rate, follow_access

from .models import Block, Follow

MOST_FOLLOWED, MOST_BLOCKED = 300, 1000
CHANGES = limits.Rate("follows-and-blocks", 200, 3600)


def _check_and_count(user: User, other: User) -> None:
    if user == other:
        raise RefusedError(N_("that is your own account"))
    check_rate(CHANGES, user.pk)


def within_reach(user_id: int) -> QuerySet[User]:
    """Those whom this player can follow, and find among their friends.

    Someone who takes no challenges and hides that they are online is out of everyone's reach. A blocker looks the same.
    """
    block = Block.objects.filter(Q(user=user_id, other=OuterRef("pk")) | Q(user=OuterRef("pk"), other=user_id))
    return User.objects.filter(~Exists(block), is_active=True).exclude(
        challengers=Challengers.NOBODY, shows_online=False
    )


def follows_of(user_id: int) -> QuerySet[Follow]:
    """The follows that show. The others are kept, and show again once their player is within reach."""
    return Follow.objects.filter(Exists(within_reach(user_id).filter(pk=OuterRef("other"))), user=user_id)


def follow(user: User, other: User) -> None:
    _check_and_count(user, other)
    if Block.objects.filter(user=user, other=other).exists():
        raise RefusedError(N_("you have blocked this player; unblock them first"))
    if not within_reach(user.pk).filter(pk=other.pk).exists():
        raise NotAllowedError(N_("this player cannot be followed"))
    if limits.reached(follows_of(user.pk).exclude(other=other).count(), MOST_FOLLOWED):
        raise TooManyError(N_("you can follow %(most)s players at most"), most=MOST_FOLLOWED)
    Follow.objects.get_or_create(user=user, other=other)


def unfollow(user: User, other: User) -> None:
    Follow.objects.filter(user=user, other=other).delete()


def block(user: User, other: User) -> None:
    _check_and_count(user, other)
    if limits.reached(Block.objects.filter(user=user).exclude(other=other).count(), MOST_BLOCKED):
        raise TooManyError(N_("you can block %(most)s players at most"), most=MOST_BLOCKED)
    _store_block(user, other)


def block_again(lost: list[Block]) -> None:
    """Those that were made after a backup that has been restored."""
    for one in lost:
        people = User.objects.filter(deleted_at=None).in_bulk([one.user_id, one.other_id])
        if len(people) == 2:
            _store_block(people[one.user_id], people[one.other_id])


def _store_block(user: User, other: User) -> None:
    with transaction.atomic():
        Block.objects.get_or_create(user=user, other=other)
        unfollow(user, other)
    follow_access(user.pk, other.pk)


def unblock(user: User, other: User) -> None:
    if Block.objects.filter(user=user, other=other).delete()[0]:
        follow_access(user.pk, other.pk)


def blocks_among(user_ids: Collection[int]) -> list[tuple[int, int]]:
    return list(Block.objects.filter(user__in=user_ids, other__in=user_ids).values_list("user", "other"))


def blocks_of(user_ids: Collection[int]) -> list[tuple[int, int]]:
    statement = "SELECT user_id, other_id FROM social_block WHERE user_id IN (%s) OR other_id IN (%s)"
    return rows.run(statement, user_ids, user_ids)

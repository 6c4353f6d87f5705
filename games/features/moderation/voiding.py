"""Voids matches for an operator: the ratings' own service does it, and this records it and tells the players."""

from datetime import datetime

from django.db import transaction
from django.db.models import Case, Count, OuterRef, QuerySet, Subquery, When
from django.db.models.functions import Coalesce

from accounts.models import User
from games.extension import Voided, void_match, void_matches_of
from games.models import Match, RatingChange, Seat, Status

from .models import Action, Entry, Message, News
from .telling import deliver_stored


def voidable() -> QuerySet[Match]:
    return Match.objects.filter(status=Status.FINISHED, rated=True, voided_at=None)


def voidable_of(player: User) -> QuerySet[Match]:
    """With a join, SQLite would walk every finished match on the site."""
    return voidable().filter(pk__in=Seat.objects.filter(user=player).values("match"))


def void_one(operator: User | None, match: Match, reason: str, now: datetime) -> bool:
    with transaction.atomic():
        if not void_match(match.pk, now):
            return False
        Entry.objects.create(operator=operator, action=Action.VOIDED, match=match, reason=reason, created_at=now)
    deliver_stored(now)
    return True


def void_all(operator: User, player: User, reason: str, now: datetime) -> int:
    if not voidable_of(player).exists():
        return 0
    # The service commits in batches. The entry comes first, so that work which is cut short is still on record.
    Entry.objects.create(operator=operator, action=Action.VOIDED_ALL, player=player, reason=reason, created_at=now)
    count = void_matches_of(player.pk, now)
    deliver_stored(now)
    return count


def with_counts(entries: QuerySet[Entry]) -> QuerySet[Entry]:
    """Adds `voided` to those of `void_all`, however far it got: its matches were voided at the entry's own time."""
    seats = Seat.objects.filter(user=OuterRef("player"), match__voided_at=OuterRef("created_at"))
    count = Coalesce(Subquery(seats.values("user").annotate(count=Count("pk")).values("count")), 0)
    return entries.annotate(voided=Case(When(action=Action.VOIDED_ALL, then=count)))


def tell_players(voided: Voided) -> None:
    """One message is enough for any number of matches."""
    changes = RatingChange.objects.filter(match__in=voided.match_ids, user__deleted_at=None)
    untold = set(changes.values_list("user", flat=True))
    untold -= set(Message.objects.filter(user__in=untold, news=News.VOIDED).values_list("user", flat=True))
    # Accounts are locked before matches, never after, so `deliver_stored` marks them once this has committed.
    Message.objects.bulk_create(Message(user_id=pk, news=News.VOIDED) for pk in untold)

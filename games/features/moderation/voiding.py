"""Voids matches for an operator: the ratings' own service does it, and this records it and tells the players."""

from collections.abc import Iterable
from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from games.extension import void_match, void_matches_of
from games.models import Match, RatingChange, Status

from .models import Action, Entry, Message, News
from .telling import tell


def voidable() -> QuerySet[Match]:
    return Match.objects.filter(status=Status.FINISHED, rated=True, voided_at=None)


def void_one(operator: User, match: Match, reason: str, now: datetime) -> bool:
    with transaction.atomic():
        if not void_match(match.pk, now):
            return False
        Entry.objects.create(operator=operator, action=Action.VOIDED, match=match, reason=reason, created_at=now)
    # After the commit, since accounts are locked before matches and ratings, never after.
    _tell_players(match.rating_changes.values_list("user", flat=True))
    return True


def void_all(operator: User, player: User, reason: str, now: datetime) -> int:
    matches = voidable().filter(seats__user=player)
    if not matches.exists():
        return 0
    # The service commits in batches. The entry comes first, so that work which is cut short is still on record.
    entry = Entry.objects.create(
        operator=operator, action=Action.VOIDED_ALL, player=player, reason=reason, created_at=now
    )
    concerned = set(RatingChange.objects.filter(match__in=matches).values_list("user", flat=True))
    entry.count = void_matches_of(player.pk, now)
    entry.save(update_fields=["count"])
    _tell_players(concerned)
    return entry.count


def _tell_players(user_ids: Iterable[int]) -> None:
    """One message is enough for any number of matches."""
    untold = set(user_ids)
    untold -= set(Message.objects.filter(user__in=untold, news=News.VOIDED).values_list("user", flat=True))
    tell([Message(user_id=pk, news=News.VOIDED) for pk in untold])

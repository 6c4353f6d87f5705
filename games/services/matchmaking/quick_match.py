"""Pairing two people for a rated duel. Each seeker's page asks every moment or two, on any process."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games import elo
from games.engine.rules import Rules
from games.models import EndReason, Match, Pool, Rating, Seat, Seek, Status
from games.services.matches.ending import end_match
from games.services.matches.loading import locked
from games.services.matches.opening import Options, open_match
from games.services.matches.origins import Origin, register

FIRST_WINDOW = 100
WIDENING_A_SECOND = 25
# A seeker whose page has not asked for this long has gone.
PATIENCE = timedelta(seconds=6)
TIME_TO_ARRIVE = timedelta(seconds=45)


class QuickMatch(Origin):
    name = "quick"

    def time_to_gather(self, listed: bool) -> timedelta:
        return TIME_TO_ARRIVE


QUICK_MATCH = register(QuickMatch())


def window(seek: Seek, now: datetime) -> int:
    """How far from their own rating this seeker will play."""
    return FIRST_WINDOW + WIDENING_A_SECOND * int((now - seek.started_at).total_seconds())


def seek(user: User, preset: str) -> Seek:
    """Start or go on looking. Once the seek that comes back has a match, the search is over."""
    now = timezone.now()
    rating = Rating.objects.filter(user=user, pool=Pool.DUEL).values_list("value", flat=True).first()
    fresh = {"preset": preset, "rating": rating or elo.START, "started_at": now, "seen_at": now}
    Seek.objects.bulk_create([Seek(user=user, **fresh)], ignore_conflicts=True)
    with transaction.atomic():
        # Locking every seek, in one order, keeps a player from being paired twice. Few wait at any one time.
        seeks = list(Seek.objects.select_for_update().order_by("id"))
        if stale := [one.pk for one in seeks if one.seen_at < now - TIME_TO_ARRIVE]:
            Seek.objects.filter(pk__in=stale).delete()
        own = next((one for one in seeks if one.user_id == user.pk and one.pk not in stale), None)
        if own is None:
            # It was left from an earlier search, or another tab has just ended it. The next call starts afresh.
            return Seek(user=user, **fresh)
        if own.match and own.match.has_ended:
            own.match, own.started_at = None, now
        if own.match_id is None:
            if own.preset != preset or own.seen_at < now - PATIENCE:
                own.preset, own.started_at = preset, now
            own.seen_at = now
            if opponent := _nearest(own, seeks, now):
                own.match = opponent.match = _pair(opponent, own, now)
                opponent.save()
            own.save()
        if own.match_id:
            Seek.objects.filter(user=user).delete()
        return own


def stop_seeking(user: User) -> None:
    """If a match has just been found, close its table, so that the opponent is not left waiting."""
    with transaction.atomic():
        own = Seek.objects.select_for_update().filter(user=user).first()
        if own:
            own.delete()
    if own and own.match_id:
        with locked(own.match_id) as table:
            if table.info.status == Status.WAITING:
                end_match(table, EndReason.EXPIRED, timezone.now())


def _nearest(own: Seek, seeks: list[Seek], now: datetime) -> Seek | None:
    candidates = [
        other
        for other in seeks
        if other.user_id != own.user_id
        and (other.preset, other.match_id) == (own.preset, None)
        and other.seen_at >= now - PATIENCE
        and abs(other.rating - own.rating) <= max(window(own, now), window(other, now))
    ]
    return min(candidates, key=lambda other: abs(other.rating - own.rating), default=None)


def _pair(first: Seek, second: Seek, now: datetime) -> Match:
    seats = [Seat(index=index, user_id=one.user_id) for index, one in enumerate((first, second))]
    return Match.objects.get(pk=open_match(QUICK_MATCH, Options(Rules.of(first.preset), rated=True), seats, now).id)

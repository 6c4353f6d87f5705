"""Pairing two people for a rated duel. Each seeker's page asks every moment or two, on any process."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from basra_site.web.rows import insert, row_lock, run, select
from games import elo
from games.engine.rules import Rules
from games.models import EndReason, Match, Pool, Seat, Seek, Status
from games.services.matches import sql
from games.services.matches.ending import end_match
from games.services.matches.live_match import live_match
from games.services.matches.loading import locked
from games.services.matches.opening import Options, open_match
from games.services.matches.origins import Origin, register
from games.services.matches.rated import may_play_rated

FIRST_WINDOW = 100
WIDENING_A_SECOND = 25
# A seeker whose page has not asked for this long has gone.
PATIENCE = timedelta(seconds=6)
# A seek is written no more often than this, however often its page asks.
REFRESH = PATIENCE / 2
NEAREST_CONSIDERED = 5
TIME_TO_ARRIVE = timedelta(seconds=45)
# For this long, seeking again leads to the table already found. An outage may keep it open past TIME_TO_ARRIVE.
TIME_TO_REMIND = timedelta(minutes=3)

_REPLACE_SEEK = (
    "(user_id) DO UPDATE SET preset = excluded.preset, rating = excluded.rating, started_at = excluded.started_at,"
    " seen_at = excluded.seen_at, rated = excluded.rated, match_id = NULL"
)
_TABLE_FOUND = (
    "id IN (SELECT match_id FROM games_seat WHERE user_id = %s AND ended_at IS NULL)"
    " AND started_at IS NULL AND origin = %s AND created_at > %s"
    " AND (SELECT count(*) FROM games_seat WHERE match_id = games_match.id) = 2"
)
_NEAREST = (
    "preset = %s AND rated = %s AND user_id <> %s AND seen_at >= %s AND match_id IS NULL"
    " ORDER BY abs(rating - %s), id LIMIT %s"
)


class QuickMatch(Origin):
    name = "quick"
    is_offer = True

    def time_to_gather(self, listed: bool) -> timedelta:
        return TIME_TO_ARRIVE


QUICK_MATCH = register(QuickMatch())


def window(seek: Seek, now: datetime) -> int:
    """How far from their own rating this seeker will play."""
    return FIRST_WINDOW + WIDENING_A_SECOND * int((now - seek.started_at).total_seconds())


def seek(user: User, preset: str) -> Seek:
    """Start or go on looking. Once the seek that comes back has a match, the search is over.

    Asking again gives the same match until it is dealt, so an answer that is lost on the way costs nothing.
    A player who is in a live match is given that one.
    """
    now = timezone.now()
    if match := live_match(user.pk):
        return _found(user, match, now)
    own = next(iter(select(Seek, "user_id = %s", user.pk)), None)
    # Most calls end in one of these two branches, which only read.
    if own is None and (match := _table_found(user, now)):
        return _found(user, match, now)
    if own and own.preset == preset and now - own.seen_at < REFRESH and not _candidates(own, now):
        return own
    return _refresh_and_pair(user, preset, own, now)


@transaction.atomic
def _refresh_and_pair(user: User, preset: str, earlier: Seek | None, now: datetime) -> Seek:
    goes_on = earlier and earlier.preset == preset and earlier.seen_at >= now - PATIENCE
    if earlier and goes_on:
        own = Seek(user=user, preset=preset, rating=earlier.rating, started_at=earlier.started_at, seen_at=now)
    else:
        rating = sql.ratings([user.pk]).get((user.pk, Pool.DUEL), (elo.START, 0))[0]
        own = Seek(user=user, preset=preset, rating=rating, started_at=now, seen_at=now)
    own.rated = not user.barred_from_rated
    # This locks the player's seek, so it waits for any pairing that is taking it, which the next query then sees.
    insert(own, on_conflict=_REPLACE_SEEK)
    if match := _table_found(user, now):
        Seek.objects.filter(user=user).delete()
        return _found(user, match, now)
    if other := next((one for one in _candidates(own, now, lock=True) if _may_meet(own, one, now)), None):
        pair = (other.user_id, user.pk)
        run("DELETE FROM games_seek WHERE user_id IN (%s)", pair)
        seats = [Seat(index=index, user_id=user_id) for index, user_id in enumerate(pair)]
        table = open_match(QUICK_MATCH, Options(Rules.of(preset), rated=own.rated), seats, now)
        (own.match,) = select(Match, "id = %s", table.id)
    return own


def _may_meet(own: Seek, other: Seek, now: datetime) -> bool:
    """Since the other last asked, they may have been dealt into a match, or barred."""
    if live_match(other.user_id):
        return False
    return not own.rated or may_play_rated({own.user_id: 0, other.user_id: 1}, now)


def _found(user: User, match: Match, now: datetime) -> Seek:
    return Seek(user=user, preset=match.preset, rating=elo.START, started_at=now, seen_at=now, match=match)


def _table_found(user: User, now: datetime) -> Match | None:
    """The undealt table that quick match has opened for this player, if the opponent is still seated."""
    return next(iter(select(Match, _TABLE_FOUND, user.pk, QUICK_MATCH.name, now - TIME_TO_REMIND)), None)


def _candidates(own: Seek, now: datetime, *, lock: bool = False) -> list[Seek]:
    """The seekers whom this one may play, the nearest in rating first."""
    # A seek that is locked is being paired or refreshed. Waiting for it could deadlock.
    condition = _NEAREST + (row_lock("UPDATE SKIP LOCKED") if lock else "")
    nearest = select(
        Seek, condition, own.preset, own.rated, own.user_id, now - PATIENCE, own.rating, NEAREST_CONSIDERED
    )
    return [other for other in nearest if abs(other.rating - own.rating) <= max(window(own, now), window(other, now))]


def stop_seeking(user: User) -> None:
    """If a match has been found and the player has not come to it, close its table, so the opponent does not wait."""
    Seek.objects.filter(user=user).delete()
    if match := _table_found(user, timezone.now()):
        with locked(match.id) as table:
            own = table.info.sitter_for(user.pk)
            if table.info.status == Status.WAITING and own and own.away_since:
                end_match(table, EndReason.EXPIRED, timezone.now())


def forget_stale_seeks(now: datetime) -> None:
    Seek.objects.filter(seen_at__lt=now - TIME_TO_ARRIVE).delete()

"""Updates ratings when a rated match ends."""

from collections.abc import Sequence
from datetime import datetime

from accounts.models import User
from basra_site.web.hooks import Locks
from basra_site.web.rows import insert, row_lock, select, update
from games import elo
from games.engine.rules import Rules
from games.models import Author, Move, Pool, Rating, RatingChange, Seat
from games.services.matches.ending import MatchEnd, match_ended

# If someone leaves before making this many moves, only their own rating changes.
MOVES_THAT_COUNT = 4


def seats_rated(match_id: int, seats: Sequence[Seat]) -> list[Seat]:
    """Everyone, unless someone left early: then only those who did."""

    def own_moves(seat: Seat) -> int:
        return Move.objects.filter(match_id=match_id, author=Author.PERSON, seat=seat.index).count()

    early = [seat for seat in seats if seat.left_why and own_moves(seat) < MOVES_THAT_COUNT]
    return early or list(seats)


def is_hidden(user: User) -> bool:
    return user.barred_from_rated or not user.is_active


@match_ended.subscribe(Locks.RATINGS)
def _rate_ended_match(end: MatchEnd) -> None:
    if end.places and end.table.info.rated:
        rate(end.table.id, end.table.info.rules, end.seats, end.places, end.now)


def rate(match_id: int, rules: Rules, seats: Sequence[Seat], places: Sequence[int], now: datetime) -> None:
    pool, month = Pool.of(rules), now.date().replace(day=1)
    rated = seats_rated(match_id, seats)
    users = {seat.index: seat.user for seat in seats if seat.user}

    # Rows are made and locked in one order, so two matches that end together queue instead of deadlocking.
    ratings = {}
    for seat in sorted(seats, key=lambda seat: users[seat.index].pk):
        unplayed = Rating(user=users[seat.index], pool=pool, last_played_at=now, month=month)
        if seat in rated:
            insert(unplayed, on_conflict="DO NOTHING")
        stored = select(Rating, "user_id = %s AND pool = %s" + row_lock(), seat.user_id, pool.value)
        ratings[seat.index] = stored[0] if stored else unplayed

    entrants = [
        elo.Entrant(rules.side_of(s.index), ratings[s.index].value, ratings[s.index].matches, bool(s.left_why))
        for s in seats
    ]
    for seat, change in zip(seats, elo.changes(entrants, places), strict=True):
        if seat in rated:
            _apply(match_id, ratings[seat.index], users[seat.index], change, now)


def _apply(match_id: int, rating: Rating, user: User, change: elo.Change, now: datetime) -> None:
    record = RatingChange(
        match_id=match_id,
        user=user,
        pool=rating.pool,
        matches_before=rating.matches,
        before=rating.value,
        after=rating.value + change.delta,
        k=change.k,
        score=change.score,
        expected=change.expected,
        created_at=now,
    )
    insert(record)
    month = now.date().replace(day=1)
    rating.month_gain = change.delta + (rating.month_gain if rating.month == month else 0)
    rating.value += change.delta
    rating.matches += 1
    rating.provisional = rating.matches < elo.PROVISIONAL_MATCHES
    rating.month, rating.last_played_at, rating.hidden = month, now, is_hidden(user)
    update(rating)

"""Updates ratings when a rated match ends."""

from collections.abc import Sequence
from datetime import datetime

from accounts.models import User
from games import elo
from games.engine.rules import Rules
from games.models import Author, Move, Pool, Rating, RatingChange, Seat
from games.services.matches.ending import MatchEnd

from . import independence
from .figures import add_match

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


def rate_ended_match(end: MatchEnd) -> None:
    if end.places and end.table.info.rated:
        rate(end.table.id, end.table.info.rules, end.seats, end.places, end.now)


def rate(match_id: int, rules: Rules, seats: Sequence[Seat], places: Sequence[int], now: datetime) -> None:
    pool, rated = Pool.of(rules), seats_rated(match_id, seats)
    users = {seat.index: seat.user for seat in seats if seat.user}
    sides = {user.pk: rules.side_of(index) for index, user in users.items()}
    meeting = independence.Meeting(sides, {users[seat.index].pk for seat in rated}, now)
    ratings = {index: meeting.rating_of(user.pk, pool) for index, user in users.items()}

    entrants = [
        elo.Entrant(rules.side_of(s.index), ratings[s.index].value, ratings[s.index].matches, bool(s.left_why))
        for s in seats
    ]
    for seat, change in zip(seats, elo.changes(entrants, places), strict=True):
        if seat in rated:
            _apply(match_id, ratings[seat.index], users[seat.index], change, now)
    meeting.save([ratings[seat.index] for seat in rated])


def _apply(match_id: int, rating: Rating, user: User, change: elo.Change, now: datetime) -> None:
    RatingChange.objects.create(
        match_id=match_id,
        user=user,
        pool=rating.pool,
        matches_before=rating.matches + rating.voided,
        voided_before=rating.voided,
        before=rating.value,
        after=rating.value + change.delta,
        k=change.k,
        score=change.score,
        expected=change.expected,
        created_at=now,
    )
    add_match(rating, change.delta, now)
    rating.hidden = is_hidden(user)

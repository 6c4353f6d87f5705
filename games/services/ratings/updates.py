"""Whether a match is rated, and what it does to ratings when it is."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import combinations

from django.db.models import Q

from accounts.models import User
from games import elo
from games.engine.rules import Rules
from games.models import Author, Match, Move, Pool, Rating, RatingChange, Seat, Unrated

RATED_MEETINGS_A_DAY = 5
# Someone who leaves with fewer moves of their own costs nobody else anything.
MOVES_THAT_COUNT = 4


def why_unrated(match: Match, seats: Sequence[Seat], now: datetime) -> str:
    """What keeps a table that asked to be rated from being so, or nothing."""
    if not match.rules.preset.is_basra:
        return Unrated.LUCK
    if not match.pace:
        return Unrated.NO_CLOCK
    if any(seat.bot for seat in seats):
        return Unrated.BOTS
    if any(seat.user and seat.user.barred_from_rated for seat in seats):
        return Unrated.BARRED
    return Unrated.PAIR_LIMIT if _met_too_often(match, seats, now - timedelta(hours=24)) else ""


def _met_too_often(match: Match, seats: Sequence[Seat], since: datetime) -> bool:
    here = _opponents({seat.user_id or 0: match.rules.side_of(seat.index) for seat in seats})
    if not here:
        return False
    recent = Seat.objects.filter(
        Q(ended_at__isnull=True) | Q(ended_at__gt=since),
        user__in=[seat.user_id for seat in seats],
        match__rated=True,
        match__started_at__gt=since,
    )
    sides: dict[int, dict[int, int]] = defaultdict(dict)
    for match_id, user_id, index, teams in recent.values_list("match", "user", "index", "match__teams"):
        sides[match_id][user_id] = index % 2 if teams else index
    meetings = Counter(pair for side_of in sides.values() for pair in _opponents(side_of))
    return any(meetings[pair] >= RATED_MEETINGS_A_DAY for pair in here)


def _opponents(side_of: dict[int, int]) -> list[tuple[int, int]]:
    return [(one, other) for one, other in combinations(sorted(side_of), 2) if side_of[one] != side_of[other]]


def seats_rated(match_id: int, seats: Sequence[Seat]) -> list[Seat]:
    """Everyone, unless someone left early: then only those who did."""
    own_moves = Move.objects.filter(match_id=match_id, author=Author.PERSON)
    early = [s for s in seats if s.left_why and own_moves.filter(seat=s.index).count() < MOVES_THAT_COUNT]
    return early or list(seats)


def is_hidden(user: User) -> bool:
    return user.barred_from_rated or not user.is_active


def rate(match_id: int, rules: Rules, seats: Sequence[Seat], places: Sequence[int], now: datetime) -> None:
    pool, month = Pool.of(rules), now.date().replace(day=1)
    rated = seats_rated(match_id, seats)
    users = {seat.index: seat.user for seat in seats if seat.user}

    # Rows are made and locked in one order, so two matches that end together queue instead of deadlocking.
    ratings = {}
    for seat in sorted(seats, key=lambda seat: users[seat.index].pk):
        unplayed = Rating(user=users[seat.index], pool=pool, last_played_at=now, month=month)
        if seat in rated:
            Rating.objects.bulk_create([unplayed], ignore_conflicts=True)
        stored = Rating.objects.select_for_update().filter(user=users[seat.index], pool=pool)
        ratings[seat.index] = stored.first() or unplayed

    entrants = [
        elo.Entrant(rules.side_of(s.index), ratings[s.index].value, ratings[s.index].matches, bool(s.left_why))
        for s in seats
    ]
    for seat, change in zip(seats, elo.changes(entrants, places), strict=True):
        if seat in rated:
            _apply(match_id, ratings[seat.index], users[seat.index], change, now)


def _apply(match_id: int, rating: Rating, user: User, change: elo.Change, now: datetime) -> None:
    RatingChange.objects.create(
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
    month = now.date().replace(day=1)
    rating.month_gain = change.delta + (rating.month_gain if rating.month == month else 0)
    rating.value += change.delta
    rating.matches += 1
    rating.provisional = rating.matches < elo.PROVISIONAL_MATCHES
    rating.month, rating.last_played_at, rating.hidden = month, now, is_hidden(user)
    rating.save()

"""Accounting for ratings: each change follows from its match, and each rating from its changes."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from itertools import product
from math import isclose

from django.db.models import Exists, OuterRef

from games import elo
from games.models import Match, Rating, RatingChange, Seat
from games.services.ratings.updates import seats_rated

# A match notes the time before it waits for its players' ratings, so matches this close may be in either order.
_TOGETHER = timedelta(seconds=15)

Standing = tuple[float, int]


def _same(one: float, other: float) -> bool:
    return isclose(one, other, abs_tol=1e-6)


def check_changes(match: Match, seats: Sequence[Seat], places: Sequence[int]) -> Iterator[str]:
    stored: dict[int | None, RatingChange] = {change.user_id: change for change in match.rating_changes.all()}
    due = {seat.user_id for seat in seats_rated(match.id, seats)} if match.rated else set()
    if set(stored) != due:
        yield f"it should have changed {len(due)} ratings, of its own players, and changed {len(stored)}"
        return
    if not stored:
        return
    if any(change.pool != match.pool for change in stored.values()):
        yield "it changed ratings in another pool"

    def wrong(standings: Sequence[Standing]) -> list[str]:
        entrants = [
            elo.Entrant(match.rules.side_of(seat.index), *standing, bool(seat.left_why))
            for seat, standing in zip(seats, standings, strict=True)
        ]
        return [
            f"the rating of seat {seat.index} changed by {change.delta:+.2f} (K {change.k}),"
            f" but the result gives {right.delta:+.2f} (K {right.k})"
            for seat, right in zip(seats, elo.changes(entrants, places), strict=True)
            if (change := stored.get(seat.user_id))
            and not all(map(_same, (change.delta, change.k, change.score, change.expected), (right.delta, *right)))
        ]

    possible = [_standings(match, seat, stored.get(seat.user_id)) for seat in seats]
    yield from min(map(wrong, product(*possible)), key=len)


def _standings(match: Match, seat: Seat, change: RatingChange | None) -> list[Standing]:
    """What the seat's rating was. When another left early it did not change, and only its history tells."""
    if change:
        return [(change.before, change.matches_before)]
    assert match.ended_at is not None
    history = RatingChange.objects.filter(user=seat.user, pool=match.pool, created_at__lte=match.ended_at + _TOGETHER)
    standings = []
    for earlier in history.order_by("-matches_before").iterator(20):
        standings.append((earlier.after, earlier.matches_before + 1))
        if earlier.created_at < match.ended_at - _TOGETHER:
            return standings
    return [*standings, (elo.START, 0)]


def audit_rating(rating_id: int) -> tuple[Rating, list[str]]:
    while True:
        rating = Rating.objects.select_related("user").get(pk=rating_id)
        finding = _break_in_history(rating)
        if not finding or Rating.objects.filter(pk=rating_id, matches=rating.matches).exists():
            return rating, [finding] if finding else []


def _break_in_history(rating: Rating) -> str:
    value, matches = elo.START, 0
    changes = RatingChange.objects.filter(user=rating.user, pool=rating.pool).order_by("matches_before")
    for number, before, after, code in changes.values_list("matches_before", "before", "after", "match__code"):
        if number != matches or not _same(before, value):
            return f"its change in match {code} does not start where the one before ended"
        value, matches = after, matches + 1
    if matches != rating.matches or not _same(value, rating.value):
        return (
            f"it is {rating.value:.2f} after {rating.matches} matches, but its changes give {value:.2f} after {matches}"
        )
    if rating.provisional != (matches < elo.PROVISIONAL_MATCHES):
        return f"it is wrongly marked as {'provisional' if rating.provisional else 'established'}"
    return ""


def missing_ratings() -> list[tuple[str, str]]:
    """The name and pool of each history of changes that has no rating."""
    rating = Rating.objects.filter(user=OuterRef("user"), pool=OuterRef("pool"))
    return list(RatingChange.objects.filter(~Exists(rating)).values_list("user__username", "pool").distinct())

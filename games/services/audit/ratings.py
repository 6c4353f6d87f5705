"""Accounting for ratings: each change follows from its match, and each rating from its changes."""

from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from datetime import timedelta
from heapq import merge
from itertools import product
from math import isclose

from django.db.models import Exists, OuterRef

from games import elo
from games.models import Author, Match, MonthResult, Pool, Rating, RatingChange, RatingRefund, Seat
from games.models.rating import INDEPENDENT_OPPONENTS
from games.services.ratings.figures import gain_in, recount_figures
from games.services.ratings.opponents import companions_of, independents_of
from games.services.ratings.updates import changes_due, entrants_of

# A match notes the time before it waits for its players' ratings, so matches this close may be in either order.
_TOGETHER = timedelta(seconds=15)


def _same(one: float, other: float) -> bool:
    return isclose(one, other, abs_tol=1e-6)


def check_changes(match: Match, seats: Sequence[Seat], places: Sequence[int]) -> Iterator[str]:
    stored = {change.user_id: change for change in match.rating_changes.all()}
    if not (match.rated or stored):
        return
    is_old = bool(stored) and all(change.weight is None for change in stored.values())
    if match.rated and not is_old and match.target not in elo.WEIGHTS:
        yield f"it is rated, though a match to {match.target} has no weight"
        return
    rated_then = _rated_before_weights(match, seats) if is_old else set()

    def changes(standings: Sequence[elo.Standing]) -> dict[int, elo.Change]:
        if not is_old:
            return changes_due(match.rules, seats, places, standings)
        unweighted = zip(seats, elo.changes(entrants_of(match.rules, seats, standings), places), strict=True)
        return {seat.user_id: change for seat, change in unweighted if seat.user_id in rated_then and change}

    due = changes([elo.UNRATED] * len(seats)) if match.rated else {}
    if stored.keys() != due.keys():
        yield f"it should have changed {len(due)} ratings, of its own players, and changed {len(stored)}"
        return
    # As `match.pool`, without its query.
    pool = Pool.of(match.rules, match.rated and any(seat.bot for seat in seats))
    if any(change.pool != pool for change in stored.values()):
        yield "it changed ratings in another pool"

    def wrong(standings: Sequence[elo.Standing]) -> list[str]:
        index_of = {seat.user_id: seat.index for seat in seats}
        return [
            f"the rating of seat {index_of[user_id]} changed by {change.delta:+.2f} (K {change.k}),"
            f" but the result gives {right.delta:+.2f} (K {right.k})"
            for user_id, right in changes(standings).items()
            if not all(map(_same, _terms(change := stored[user_id]), (right.delta, *right)))
        ]

    possible = [_standings(match, pool, seat, stored) for seat in seats]
    yield from min(map(wrong, product(*possible)), key=len)


def _terms(change: RatingChange) -> tuple[float, ...]:
    return change.delta, change.k, change.score, change.expected, 1.0 if change.weight is None else change.weight


def _rated_before_weights(match: Match, seats: Sequence[Seat]) -> set[int]:
    """Everyone, unless someone left before making four moves: then only those who did."""
    own_moves = match.moves.filter(author=Author.PERSON)
    early = [seat for seat in seats if seat.left_why and own_moves.filter(seat=seat.index).count() < 4]
    return {seat.user_id for seat in early or seats if seat.user_id}


def _standings(match: Match, pool: str, seat: Seat, stored: Mapping[int, RatingChange]) -> list[elo.Standing]:
    """What the seat's rating was. When another left early it did not change, and only its history tells."""
    if seat.user_id is None:
        return [(change.regulars[seat.bot], 0) for change in stored.values()]
    if change := stored.get(seat.user_id):
        return [(change.before, change.counted_before)]
    assert match.ended_at is not None
    until_then = {"user": seat.user, "pool": pool, "created_at__lte": match.ended_at + _TOGETHER}
    changes = RatingChange.objects.filter(**until_then).order_by("-matches_before").iterator(20)
    refunds = RatingRefund.objects.filter(**until_then).order_by("-voided_before").iterator(20)
    standings = []
    for earlier in merge(changes, refunds, key=lambda entry: -entry.position):
        standings.append((earlier.after, earlier.counted_before + (1 if isinstance(earlier, RatingChange) else -1)))
        if earlier.created_at < match.ended_at - _TOGETHER:
            return standings
    return [*standings, elo.UNRATED]


def check_refunds(match: Match) -> Iterator[str]:
    """A voided match has the reverse of each of its changes, and any other match has none."""
    stored = {(refund.user_id, refund.pool): refund.delta for refund in match.rating_refunds.all()}
    if match.voided_at is None:
        if stored:
            yield "it gave ratings back though it is not void"
        return
    due = {(change.user_id, change.pool): -change.delta for change in match.rating_changes.all()}
    if not due:
        yield "it is void though it changed no rating"
    elif stored.keys() != due.keys() or not all(_same(stored[key], due[key]) for key in due):
        yield "it is void, but what it gave back is not what it changed"


def audit_rating(rating_id: int) -> tuple[Rating, list[str]]:
    stored, earlier = Rating.objects.filter(pk=rating_id), None
    while True:
        row, rating = stored.values_list().get(), stored.select_related("user").get()
        finding = _break_in_history(rating) or _wrong_figure(rating) or _wrong_independence(rating)
        # Its own matches change it, and so do its opponents'. So a finding must be made twice of the same row.
        if not finding or earlier == (row, finding):
            return rating, [finding] if finding else []
        earlier = row, finding


def _break_in_history(rating: Rating) -> str:
    value, changes, refunds = elo.START, 0, 0
    own = {"user": rating.user, "pool": rating.pool}
    entries: list[RatingChange | RatingRefund] = [
        *RatingChange.objects.filter(**own),
        *RatingRefund.objects.filter(**own),
    ]
    for entry in sorted(entries, key=lambda entry: entry.position):
        is_change = isinstance(entry, RatingChange)
        if (entry.matches_before, entry.voided_before) != (changes, refunds) or not _same(entry.before, value):
            kind = "change in" if is_change else "refund for"
            return f"its {kind} match {entry.match.code} does not start where the one before ended"
        value, changes, refunds = entry.after, changes + is_change, refunds + (not is_change)
    matches = changes - refunds
    if matches != rating.matches or not _same(value, rating.value):
        return (
            f"it is {rating.value:.2f} after {rating.matches} matches, but its changes give {value:.2f} after {matches}"
        )
    if refunds != rating.voided:
        return f"it counts {rating.voided} void matches, but has {refunds} refunds"
    if rating.provisional != (matches < elo.PROVISIONAL_MATCHES):
        return f"it is wrongly marked as {'provisional' if rating.provisional else 'established'}"
    return ""


def _wrong_figure(rating: Rating) -> str:
    right = copy(rating)
    recount_figures(right)
    for name, stored, due in (
        ("peak", rating.peak, right.peak),
        ("month's gain", rating.month_gain, right.month_gain),
        ("recent change", sum(rating.recent), sum(right.recent)),
    ):
        if not _same(stored, due):
            return f"its {name} is {stored:.2f}, but its changes give {due:.2f}"
    for result in MonthResult.objects.filter(rating=rating):
        if not _same(result.gain, due := gain_in(rating, result.month)):
            return f"its gain in {result.month:%Y-%m} is {result.gain:.2f}, but its changes give {due:.2f}"
    return ""


def _wrong_independence(rating: Rating) -> str:
    if rating.pool == Pool.HOUSE:
        is_apart = rating.exempt and not (rating.independents or rating.held_back or rating.held_back_in_month)
        return "" if is_apart else "it depends on independent opponents, which its pool does not need"
    if rating.companions != companions_of(rating.user_id, rating.pool):
        return "its list of the people who sat in all its matches is wrong"
    stored, right = set(rating.independents), set(independents_of(rating.user_id))
    if not stored <= right or len(rating.independents) != min(len(right), INDEPENDENT_OPPONENTS):
        return f"its independent opponents are not the ones that the matches give, which are {len(right)}"
    flagged = copy(rating)
    flagged.set_flags()
    if (rating.held_back, rating.held_back_in_month) != (flagged.held_back, flagged.held_back_in_month):
        return "whether it is ranked does not follow from its independent opponents"
    return ""


def missing_ratings() -> list[tuple[str, str]]:
    """The name and pool of each history of changes that has no rating."""
    rating = Rating.objects.filter(user=OuterRef("user"), pool=OuterRef("pool"))
    return list(RatingChange.objects.filter(~Exists(rating)).values_list("user__username", "pool").distinct())

"""A match as evidence: who played, how it ended and what it did to their ratings. It holds no cards."""

from typing import NamedTuple

from django.db.models import Prefetch, QuerySet

from games.models import Match, RatingChange, Seat, Status


class Played(NamedTuple):
    match: Match
    seats: list[tuple[Seat, RatingChange | None]]

    @property
    def can_be_voided(self) -> bool:
        return self.match.rated and self.match.status == Status.FINISHED and not self.match.voided_at


def describe(matches: QuerySet[Match]) -> list[Played]:
    seats = Prefetch("seats", Seat.objects.select_related("user").order_by("index"))
    return [_played(match) for match in matches.prefetch_related(seats, "rating_changes")]


def _played(match: Match) -> Played:
    changes = {change.user_id: change for change in match.rating_changes.all()}
    return Played(match, [(seat, changes.get(seat.user_id or 0)) for seat in match.seats.all()])

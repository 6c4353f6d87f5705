"""What is under review: a match of this site or an uploaded record, in one shape."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from games.engine.game import Game
from games.engine.record import Record
from games.engine.replay import replay
from games.engine.rules import Rules
from games.models import Match, Status
from games.services.records import record_of

# Each step of a review asks for the same replay again.
_replayed = lru_cache(maxsize=16)(replay)


class Player(NamedTuple):
    name: str
    is_bot: bool = False
    has_profile: bool = False


@dataclass(frozen=True, slots=True)
class Subject:
    source: Match
    record: Record
    positions: tuple[Game, ...]
    players: tuple[Player, ...]
    # Who made each move.
    authors: tuple[str, ...]
    # One for each side; None for a match that was aborted or a record that stops short.
    places: tuple[int, ...] | None
    own_seat: int | None
    url: str
    record_url: str

    @property
    def rules(self) -> Rules:
        return self.record.rules

    @property
    def last_ply(self) -> int:
        return len(self.positions) - 1

    def ply_from(self, text: str) -> int:
        """The nearest position to the one asked for; the start if that is no number."""
        try:
            return max(0, min(int(text), self.last_ply))
        except ValueError:
            return 0

    def name(self, seat: int) -> SafeString:
        return format_html("<bdi>{}</bdi>", self.players[seat].name)

    def side_name(self, side: int) -> SafeString:
        return format_html_join(" + ", "{}", ((self.name(seat),) for seat in self.rules.seats_of(side)))

    def mover(self, ply: int) -> int:
        """The seat whose move led to this position."""
        last = self.positions[ply].last
        assert last is not None
        return last.seat


def of_match(match: Match, viewer_id: int | None) -> Subject:
    record = record_of(match)
    replayed = _replayed(record)
    seats = sorted(match.seats.all(), key=lambda seat: seat.index)
    return Subject(
        source=match,
        record=record,
        positions=replayed.positions,
        players=tuple(
            Player(seat.display_name, not seat.user, bool(seat.user and not seat.user.deleted_at)) for seat in seats
        ),
        authors=tuple(match.moves.order_by("ply").values_list("author", flat=True)),
        places=replayed.places if match.status == Status.FINISHED else None,
        own_seat=next((seat.index for seat in seats if viewer_id and seat.user_id == viewer_id), None),
        url=reverse("review", args=[match.code]),
        record_url=reverse("record", args=[match.code]),
    )

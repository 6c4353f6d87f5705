"""What is under review: a match of this site or an uploaded record, in one shape."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from django.db.models import Prefetch
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.engine.game import Game
from games.engine.record import Record
from games.engine.record_reader import read_record
from games.engine.replay import replay
from games.engine.rules import Rules
from games.models import Author, Match, Seat, Status, Upload
from games.services.matches.records import record_of

# Each step of a review asks for the same replay again.
_replayed = lru_cache(maxsize=16)(replay)


class Player(NamedTuple):
    name: str
    is_bot: bool = False
    has_profile: bool = False


@dataclass(frozen=True, slots=True)
class Subject:
    source: Match | Upload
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
    analysis_url: str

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

    def is_own_move(self, ply: int) -> bool:
        """Whether the seat's own player chose that move, and not the clock or a bot standing in."""
        return self.authors[ply - 1] == (Author.BOT if self.players[self.mover(ply)].is_bot else Author.PERSON)


def match_with_seats(code: str) -> Match:
    seats = Prefetch("seats", Seat.objects.select_related("user"))
    return get_object_or_404(Match.objects.prefetch_related(seats), code=code)


def of_match(match: Match, viewer_id: int | None) -> Subject:
    record = record_of(match)
    replayed = _replayed(record)
    seats = sorted(match.seats.all(), key=lambda seat: seat.index)
    return Subject(
        source=match,
        record=record,
        positions=replayed.positions,
        players=tuple(_player(seat, seats) for seat in seats),
        authors=tuple(match.moves.order_by("ply").values_list("author", flat=True)),
        places=replayed.places if match.status == Status.FINISHED else None,
        own_seat=next((seat.index for seat in seats if viewer_id and seat.user_id == viewer_id), None),
        url=reverse("review", args=[match.code]),
        record_url=reverse("record", args=[match.code]),
        analysis_url=reverse("analysis", args=[match.code]),
    )


def _player(seat: Seat, seats: list[Seat]) -> Player:
    """Bots of one level, like deleted accounts, share a name, so they are numbered."""
    namesakes = [other for other in seats if other.display_name == seat.display_name]
    has_profile = bool(seat.user and not seat.user.deleted_at)
    number = f" {namesakes.index(seat) + 1}" if len(namesakes) > 1 and not has_profile else ""
    return Player(seat.display_name + number, not seat.user, has_profile)


def of_upload(code: str) -> Subject:
    upload = get_object_or_404(Upload, code=code)
    record = read_record(upload.record)
    replayed = _replayed(record)
    names = record.players or ("",) * record.rules.players
    # A record names no authors, but a seat's moves after its player left were a bot's.
    left_at = {leaver.seat: leaver.ply for leaver in record.left}
    return Subject(
        source=upload,
        record=record,
        positions=replayed.positions,
        players=tuple(
            Player(name or _("Player %(number)s") % {"number": number}) for number, name in enumerate(names, 1)
        ),
        authors=tuple(
            Author.BOT if game.ply > left_at.get(game.last.seat, game.ply) else Author.PERSON
            for game in replayed.positions
            if game.last
        ),
        places=replayed.places,
        own_seat=None,
        url=upload.get_absolute_url(),
        record_url=reverse("upload_download", args=[code]),
        analysis_url=reverse("upload_analysis", args=[code]),
    )

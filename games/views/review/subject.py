"""What is under review: a match of this site or an uploaded record, in one shape."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from games.engine.rules import Rules
from games.models import Match, Seat, Status, Upload
from games.services.review.course import Course
from games.services.review.outlines import course_of, course_of_match
from games.services.review.queue import can_analyse
from games.services.review.timeline import Timeline

from .players import Player, recorded_players, seated_players


@dataclass(frozen=True, slots=True)
class Subject:
    source: Match | Upload
    course: Course
    players: tuple[Player, ...]
    # One for each side; None for a match that was aborted or a record that stops short.
    places: tuple[int, ...] | None
    own_seat: int | None
    url: str
    record_url: str
    analysis_url: str
    # Of its first player, for the preview of its link.
    language: str = ""
    # With their users. A record has none.
    seats: tuple[Seat, ...] = ()
    # The seat at the bottom of the table, for a viewer who has none.
    seen_from: int = 0

    @property
    def match(self) -> Match | None:
        return self.source if isinstance(self.source, Match) else None

    @property
    def socket_url(self) -> str:
        return f"/ws/analysis/{'m' if self.match else 'records'}/{self.source.code}/"

    @property
    def title(self) -> str:
        sides = map(self.rules.seats_of, range(self.rules.sides))
        return " – ".join(" + ".join(self.players[seat].name for seat in seats) for seats in sides)

    @property
    def timeline(self) -> Timeline:
        return self.course.timeline

    @property
    def rules(self) -> Rules:
        return self.course.timeline.rules

    @property
    def last_ply(self) -> int:
        return self.course.timeline.last_ply

    @property
    def can_analyse(self) -> bool:
        return can_analyse(self.timeline)

    @property
    def has_finished_round(self) -> bool:
        """Of a match of Basra."""
        return len(self.timeline.rounds) > 1 or self.timeline.end_of(0).turn is None

    @property
    def has_other_people(self) -> bool:
        """Whether this is a match of the site in which someone else played, who is still here."""
        return any(player.is_known for seat, player in enumerate(self.players) if seat != self.own_seat)

    @property
    def is_void(self) -> bool:
        return bool(self.match and self.match.voided_at)

    @property
    def winners(self) -> list[int]:
        """The seats in first place. Whoever left has lost, even from a team that went on to win."""
        if self.is_void:
            return []
        seats = [seat for seat in range(self.rules.players) if seat not in self.course.leavers]
        return [seat for seat in seats if self.places and self.places[self.rules.side_of(seat)] == 1]

    def ply_from(self, text: str) -> int:
        """The nearest position to the one asked for; the start if that is no number."""
        try:
            return max(0, min(int(text), self.last_ply))
        except ValueError:
            return 0

    def seen_as_asked(self, query: Mapping[str, Any]) -> "Subject":
        """A shared moment is seen from its mover's seat, which the page then names in each request for a step."""
        if query.get("seat") in [str(seat) for seat in range(self.rules.players)]:
            return replace(self, seen_from=int(query["seat"]))
        if "shared" in query and (ply := self.ply_from(query.get("ply", ""))):
            return replace(self, seen_from=self.timeline.mover(ply))
        return self

    def name(self, seat: int) -> SafeString:
        return format_html("<bdi>{}</bdi>", self.players[seat].name)

    def names(self, seats: Iterable[int], between: str = " + ") -> SafeString:
        return format_html_join(between, "{}", ((self.name(seat),) for seat in seats))

    def side_name(self, side: int) -> SafeString:
        return self.names(self.rules.seats_of(side))


def find_match(code: str) -> Match:
    return get_object_or_404(Match.objects.select_related("outline"), code=code)


def of_match(match: Match, viewer_id: int | None) -> Subject:
    seats = list(match.seats.select_related("user").order_by("index"))
    course = course_of_match(match, seats)
    return Subject(
        source=match,
        course=course,
        players=seated_players(seats),
        places=course.places if match.status == Status.FINISHED else None,
        own_seat=next((seat.index for seat in seats if viewer_id and seat.user_id == viewer_id), None),
        url=reverse("review", args=[match.code]),
        record_url=reverse("record", args=[match.code]),
        analysis_url=reverse("analysis", args=[match.code]),
        language=next((seat.user.language for seat in seats if seat.user and seat.user.language), ""),
        seats=tuple(seats),
    )


def of_upload(code: str) -> Subject:
    upload = get_object_or_404(Upload.objects.select_related("outline").defer("record"), code=code)
    course = course_of(upload)
    names = course.names or ("",) * course.timeline.rules.players
    return Subject(
        source=upload,
        course=course,
        players=recorded_players(names),
        places=course.places,
        own_seat=None,
        url=upload.get_absolute_url(),
        record_url=reverse("upload_download", args=[code]),
        analysis_url=reverse("upload_analysis", args=[code]),
    )

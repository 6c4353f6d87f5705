"""What is under review: a match of this site or an uploaded record, in one shape."""

from dataclasses import dataclass
from typing import NamedTuple

from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.engine.places import leaving_ends_match, places
from games.engine.record import Record
from games.engine.record_reader import read_record
from games.engine.rules import Rules
from games.models import Match, Seat, Status, Upload
from games.services.analysis import sql
from games.services.analysis.outlines import Course, course_of, course_of_match
from games.services.analysis.timeline import Timeline
from games.services.matches.records import record_of


class Player(NamedTuple):
    name: str
    is_bot: bool = False
    has_profile: bool = False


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
        return self.rules.preset.is_basra and self.last_ply > 0

    def whole_record(self) -> Record:
        """Slow for a long match."""
        return record_of(self.source) if isinstance(self.source, Match) else read_record(self.source.record)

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


def find_match(code: str) -> Match:
    return get_object_or_404(Match.objects.select_related("outline"), code=code)


def of_match(match: Match, viewer_id: int | None) -> Subject:
    seats = sql.seats(match.pk)
    course = course_of_match(match, seats)
    return Subject(
        source=match,
        course=course,
        players=tuple(_player(seat, seats) for seat in seats),
        places=_places(course) if match.status == Status.FINISHED else None,
        own_seat=next((seat.index for seat in seats if viewer_id and seat.user_id == viewer_id), None),
        url=reverse("review", args=[match.code]),
        record_url=reverse("record", args=[match.code]),
        analysis_url=reverse("analysis", args=[match.code]),
    )


def _places(course: Course) -> tuple[int, ...] | None:
    timeline = course.timeline
    if timeline.finished or (course.left and leaving_ends_match(timeline.rules)):
        return places(timeline.rules, timeline.standings, {leaver.seat for leaver in course.left})
    return None


def _player(seat: Seat, seats: list[Seat]) -> Player:
    """Bots of one level, like deleted accounts, share a name, so they are numbered."""
    namesakes = [other for other in seats if other.display_name == seat.display_name]
    has_profile = bool(seat.user and not seat.user.deleted_at)
    number = f" {namesakes.index(seat) + 1}" if len(namesakes) > 1 and not has_profile else ""
    return Player(seat.display_name + number, not seat.user, has_profile)


def of_upload(code: str) -> Subject:
    upload = get_object_or_404(Upload.objects.select_related("outline").defer("record"), code=code)
    course = course_of(upload)
    names = course.names or ("",) * course.timeline.rules.players
    return Subject(
        source=upload,
        course=course,
        players=tuple(
            Player(name or _("Player %(number)s") % {"number": number}) for number, name in enumerate(names, 1)
        ),
        places=_places(course),
        own_seat=None,
        url=upload.get_absolute_url(),
        record_url=reverse("upload_download", args=[code]),
        analysis_url=reverse("upload_analysis", args=[code]),
    )

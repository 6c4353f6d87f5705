"""A player's matches, as one viewer may see them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery

from accounts.models import User
from accounts.spelling import LONGEST_TYPED
from games import naming
from games.engine.errors import UnknownRulesError
from games.models import Career, Match, RatingChange, RatingRefund, Result, Seat
from games.services.matches.blocks import hidden_from
from games.services.matches.counting import career_seats
from games.services.matches.origins import Origin, known_origin
from games.services.matches.publicity import shown_to

from .paging import Page, read_newest_first
from .people import Name, opponents_like

PAGE_SIZE = 20


class Filters(NamedTuple):
    result: str = ""
    preset: str = ""
    opponent: str = ""

    @classmethod
    def read(cls, query: Mapping[str, Any]) -> "Filters":
        """A result or preset that does not exist filters nothing."""
        result, preset = query.get("result", ""), query.get("preset", "")
        return cls(
            result if result in Result.values else "",
            preset if preset in naming.PRESET_NAMES else "",
            query.get("opponent", "")[:LONGEST_TYPED].replace("\0", "").strip(),
        )


class Side(NamedTuple):
    # Each with whether they left.
    names: list[tuple[Name, bool]]
    points: int | None
    place: int | None
    is_own: bool


class Row(NamedTuple):
    seat: Seat
    # The player's own first, then the others by place.
    sides: list[Side]
    change: int | None
    # Empty if this version of the site does not know the match's rules.
    labels: list[str]

    @property
    def origin(self) -> Origin:
        return known_origin(self.seat.match.origin)


def _visible_seats(player: User, viewer_id: int | None) -> QuerySet[Seat]:
    seats = Seat.objects.filter(user=player)
    return seats if viewer_id == player.pk else seats.filter(shown_to(viewer_id))


def hidden_matches(player: User, career: Career | None, viewer_id: int | None) -> int:
    """How many of the rated matches that count are missing from the history that this viewer sees."""
    if viewer_id == player.pk or not (career and career.withheld):
        return 0
    return Seat.objects.filter(career_seats(), ~shown_to(viewer_id), user=player, match__rated=True).count()


def watchable_match(player: User, viewer_id: int | None) -> Match | None:
    """The player's live match, or else one with no clock that they have open right now."""
    if not player.shows_online and viewer_id != player.pk:
        return None
    seats = _visible_seats(player, viewer_id).filter(ended_at=None, match__started_at__isnull=False, left_why="")
    playing = seats.filter(Q(match__pace__gt=0) | Q(away_since=None)).order_by("-match__pace", "-match")
    match = next((seat.match for seat in playing.select_related("match").only("match__code")[:1]), None)
    hidden = hidden_from(viewer_id) if match and viewer_id != player.pk else ()
    return None if hidden and Seat.objects.filter(match=match, user__in=hidden).exists() else match


def history_page(player: User, viewer_id: int | None, filters: Filters, query: Mapping[str, Any]) -> Page[Any]:
    seats, ended = _visible_seats(player, viewer_id), "ended_at"
    if filters.result:
        seats = seats.filter(result=filters.result)
    if filters.preset:
        seats = seats.filter(preset=filters.preset)
    if filters.opponent:
        people, bots = opponents_like(filters.opponent, player)
        seats = seats.filter(_against(people, bots)) if people or bots else seats.none()
        if people and not bots and _have_played_less(people, than=player.pk):
            # The same answer, found by walking the opponents' shorter histories instead of the player's index.
            theirs = Seat.objects.filter(user__in=people).values("match")
            seats, ended = seats.filter(match__in=theirs), "match__ended_at"
    seats = seats.filter(**{f"{ended}__isnull": False})
    page: Page[Any] = read_newest_first(
        seats.select_related("match"), query, PAGE_SIZE, time="ended_at", key="match_id", time_column=ended
    )
    return replace(page, rows=_rows(page.rows))


def refunds_of(player: User, viewer_id: int | None) -> QuerySet[RatingRefund]:
    """The latest first. `is_shown` says whether the viewer may be led to the match."""
    is_shown = Exists(_visible_seats(player, viewer_id).filter(match=OuterRef("match")))
    return player.rating_refunds.select_related("match").annotate(is_shown=is_shown).order_by("-created_at", "-id")


def latest_rows(player: User, most: int) -> list[Row]:
    """For the player's own eyes."""
    ended = Seat.objects.filter(user=player, ended_at__isnull=False).select_related("match")
    return _rows(list(ended.order_by("-ended_at", "-match_id")[:most]))


def _against(people: list[int], bots: list[str]) -> Q:
    theirs = Seat.objects.filter(Q(user__in=people) | Q(bot__in=bots), match=OuterRef("match"))
    others = theirs.exclude(index=OuterRef("index"))
    # Partners sit two apart.
    across = others.alias(team=F("index") % 2).exclude(team=OuterRef("index") % 2)
    return Q(Exists(others), match__teams=False) | Q(Exists(across), match__teams=True)


def _have_played_less(people: list[int], than: int) -> bool:
    ended = dict(Career.objects.filter(user__in=[*people, than]).values_list("user", "ended"))
    return sum(ended.get(user_id, 0) for user_id in people) < ended.get(than, 0)


def _rows(own_seats: Sequence[Seat]) -> list[Row]:
    match_ids = [seat.match_id for seat in own_seats]
    tables: dict[int, list[Seat]] = defaultdict(list)
    shown = (
        "match_id",
        "index",
        "bot",
        "points",
        "place",
        "left_why",
        "user__username",
        "user__guest_name",
        "user__deleted_at",
        "user__avatar",
    )
    change = RatingChange.objects.filter(match=OuterRef("match"), user=OuterRef("user"))
    seats = Seat.objects.filter(match__in=match_ids).select_related("user").only(*shown)
    changes = {}
    for seat in seats.annotate(before=Subquery(change.values("before")), after=Subquery(change.values("after"))):
        tables[seat.match_id].append(seat)
        if seat.before is not None:
            changes[seat.match_id, seat.user_id] = round(seat.after) - round(seat.before)
    return [
        Row(own, _sides(own, tables[own.match_id]), changes.get((own.match_id, own.user_id)), _labels(own.match))
        for own in own_seats
    ]


def _labels(match: Match) -> list[str]:
    try:
        return naming.rules_labels(match.rules)
    except UnknownRulesError:
        return []


def _side_of(seat: Seat, match: Match) -> int:
    return seat.index % 2 if match.teams else seat.index


def _sides(own: Seat, table: list[Seat]) -> list[Side]:
    by_side: dict[int, list[Seat]] = defaultdict(list)
    for seat in sorted(table, key=lambda seat: (seat.index != own.index, seat.place or 0, seat.index)):
        by_side[_side_of(seat, own.match)].append(seat)
    return [
        Side(
            [(Name.of(seat.user, seat.bot), bool(seat.left_why)) for seat in seats],
            seats[0].points,
            seats[0].place,
            is_own=side == _side_of(own, own.match),
        )
        for side, seats in by_side.items()
    ]

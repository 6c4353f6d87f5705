"""A player's matches, as one viewer may see them."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from typing import Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from accounts.models import User
from accounts.names import fold
from accounts.spelling import search_key
from basra_site.web.dates import end_of, start_of
from games.models import Career, Match, RatingRefund, Result, Seat, Star
from games.models.seat import bot_mark
from games.services.matches.blocks import hidden_from
from games.services.matches.counting import career_seats, not_void
from games.services.matches.origins import origins_without_winners
from games.services.matches.publicity import shown_to

from .filters import Filters
from .paging import NewestFirst, Page
from .people import bots_like, opponents_like, player_named
from .rows import rows_of

PAGE_SIZE = 20

# A day at either end of the calendar has no start or end in UTC.
_FIRST_DAY, _LAST_DAY = date(1970, 1, 1), date(9000, 1, 1)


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


def history_of(player: User, viewer_id: int | None, filters: Filters) -> NewestFirst[Seat]:
    """The player's ended seats that fit the filters and that the viewer may see, each with its match."""
    seats = _visible_seats(player, viewer_id).filter(_in_the_index(filters))
    # Lists of matches that are quicker to walk than the player's own.
    shortcuts: list[QuerySet[Any]] = []
    if filters.result:
        seats = seats.filter(not_void("match__"))
        if filters.result != Result.ABORTED:
            seats = seats.exclude(match__origin__in=origins_without_winners())
    if filters.opponent:
        people, bots = opponents_like(filters.opponent, player)
        seats = seats.filter(_against(people, bots)) if people or bots else seats.none()
        shortcuts += [] if bots else _seats_if_fewer(people, than=player.pk)
    if filters.partner:
        seats, people = _with_partner(seats, filters.partner)
        shortcuts += _seats_if_fewer(people, than=player.pk)
    if viewer_id == player.pk:
        stars = Star.objects.filter(user=player)
        if filters.starred is False:
            seats = seats.exclude(Exists(stars.filter(match=OuterRef("match"), starred=True)))
        wanted = [Q(note_key__contains=word) for word in search_key(filters.q).split()]
        if wanted := wanted + ([Q(starred=True)] if filters.starred else []):
            shortcuts.append(stars.filter(*wanted))
    for shortcut in shortcuts:
        seats = seats.filter(match__in=shortcut.values("match"))
    # Asked for the match's own column, the database walks the shortcut instead of the player's index.
    ended = "match__ended_at" if shortcuts else "ended_at"
    seats = seats.filter(_ended_within(filters, ended)).select_related("match")
    return NewestFirst(seats, "ended_at", "match_id", time_column=ended)


def history_page(player: User, viewer_id: int | None, filters: Filters, query: Mapping[str, Any]) -> Page[Any]:
    page: Page[Any] = history_of(player, viewer_id, filters).page(query, PAGE_SIZE)
    return replace(page, rows=rows_of(player, page.rows, viewer_id))


def refunds_of(player: User, viewer_id: int | None) -> QuerySet[RatingRefund]:
    """The latest first. `is_shown` says whether the viewer may be led to the match."""
    is_shown = Exists(_visible_seats(player, viewer_id).filter(match=OuterRef("match")))
    return player.rating_refunds.select_related("match").annotate(is_shown=is_shown).order_by("-created_at", "-id")


def _in_the_index(filters: Filters) -> Q:
    wanted = {"result": filters.result, "preset": filters.preset, "basras__gte": filters.min_basras}
    condition = Q(**{lookup: value for lookup, value in wanted.items() if value})
    return condition if filters.rated is None else condition & Q(rated=filters.rated)


def _ended_within(filters: Filters, column: str) -> Q:
    bounds = {"gte": (filters.since, start_of), "lt": (filters.until, end_of)}
    condition = Q(**{f"{column}__isnull": False})
    for lookup, (day, moment_of) in bounds.items():
        if day:
            condition &= Q(**{f"{column}__{lookup}": moment_of(min(max(day, _FIRST_DAY), _LAST_DAY))})
    return condition


def _against(people: list[int], bots: list[str]) -> Q:
    a_bot = Q(*(Q(bots_against__contains=bot_mark(level)) for level in bots), _connector=Q.OR)
    if not people:
        return a_bot
    theirs = Seat.objects.filter(user__in=people, match=OuterRef("match"))
    others = theirs.exclude(index=OuterRef("index"))
    # Partners sit two apart.
    across = others.alias(team=F("index") % 2).exclude(team=OuterRef("index") % 2)
    return a_bot | Q(Exists(others), match__teams=False) | Q(Exists(across), match__teams=True)


def _with_partner(seats: QuerySet[Seat], text: str) -> tuple[QuerySet[Seat], list[int]]:
    """The whole name of a partner finds only them, and gives their id too. Any other text is part of a name."""
    if not (key := fold(text)):
        return seats.none(), []
    seats = seats.filter(in_team=True)
    partner = Seat.objects.filter(match=OuterRef("match"), index=(OuterRef("index") + 2) % 4)
    if named := player_named(text):
        together = seats.filter(Exists(partner.filter(user=named)))
        if together.exists():
            return together, [named.pk]
    person = Q(user__name_key__contains=key, user__deleted_at=None, user__guest_name="")
    return seats.filter(Exists(partner.filter(person | Q(bot__in=bots_like(key))))), []


def _seats_if_fewer(people: list[int], than: int) -> list[QuerySet[Seat]]:
    if not people:
        return []
    ended = dict(Career.objects.filter(user__in=[*people, than]).values_list("user", "ended"))
    are_fewer = sum(ended.get(user_id, 0) for user_id in people) < ended.get(than, 0)
    return [Seat.objects.filter(user__in=people)] if are_fewer else []

"""The operator's view of matches and ratings. It only reads: the services alone write them."""

from functools import cached_property
from typing import Any

from django.contrib import admin
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html_join
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.names import fold
from basra_site.web.too_long import refuse_long_search
from games.models import Match, Rating, RatingChange, RatingRefund, Seat
from games.services.matches.visibility import may_reveal, may_watch

MOST_COUNTED = 10_000
MOST_NAMES_FOUND = 200


class CappedPaginator(Paginator):  # type: ignore[type-arg]
    """Counting a million rows would take longer than the rest of the page. Older rows are found by search."""

    @cached_property
    def count(self) -> int:
        rows: Any = self.object_list
        return int(rows.order_by()[:MOST_COUNTED].count())


class ReadOnly:
    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class LargeTable(ReadOnly, admin.ModelAdmin):  # type: ignore[type-arg]
    paginator = CappedPaginator
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    ordering = ["-pk"]
    sortable_by = ()

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        return refuse_long_search(request) or super().changelist_view(request, extra_context)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django would take ?secret__startswith=a from the address, which reads a secret a digit at a time."""
        return lookup.removesuffix("__exact") in self.list_filter and "\0" not in value


def _players_named(term: str) -> list[int]:
    """The player with this whole name, or else those whose names hold it."""
    if not (key := fold(term)):
        return []
    players = User.objects.values_list("pk", flat=True)
    return list(players.filter(name_key=key)) or list(players.filter(name_key__contains=key)[:MOST_NAMES_FOUND])


def _matches_coded(term: str) -> list[int]:
    """By its code alone, or by any address that holds it."""
    code = term.replace("\0", "").strip().rpartition("/m/")[2].partition("/")[0]
    return list(Match.objects.filter(code=code.lower()).values_list("pk", flat=True))


class SeatInline(ReadOnly, admin.TabularInline):  # type: ignore[type-arg]
    model = Seat
    fields = ["index", "user", "bot", "result", "place", "points", "basras", "left_why", "left_ply"]
    ordering = ["index"]


class RatingChangeInline(ReadOnly, admin.TabularInline):  # type: ignore[type-arg]
    model = RatingChange
    fields = ["user", "pool", "before", "after", "weight", "k", "score", "expected"]


class RatingRefundInline(ReadOnly, admin.TabularInline):  # type: ignore[type-arg]
    model = RatingRefund
    fields = ["user", "pool", "before", "after", "created_at"]


@admin.register(Match)
class MatchAdmin(LargeTable):
    list_display = ["code", "sitters", "preset", "status", "rated", "listed", "created_at"]
    list_filter = ["status"]
    search_fields = ["code"]
    search_help_text = _("A player's name, or a match's code or address.")
    inlines = [SeatInline, RatingChangeInline, RatingRefundInline]
    fields = [
        *("code", "host", "status", "end_reason", "created_at", "started_at", "ended_at", "voided_at"),
        *("preset", "players", "teams", "jokers", "target", "pace", "days", "listed", "rated", "unrated_because"),
    ]

    def get_fields(self, request: HttpRequest, obj: Match | None = None) -> list[Any]:
        """An operator may be playing too, so they see no more cards than anyone else."""
        assert obj is not None
        shuffle = "shuffle" if may_reveal(obj, request.user.pk) else "hidden_shuffle"
        return [*self.fields, shuffle, *(["move_list"] if may_watch(obj, request.user.pk) else [])]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        return super().get_queryset(request).prefetch_related("seats__user")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Match], search_term: str
    ) -> tuple[QuerySet[Match], bool]:
        if not search_term:
            return queryset, False
        if coded := _matches_coded(search_term):
            return queryset.filter(pk__in=coded), False
        return queryset.filter(pk__in=Seat.objects.filter(user__in=_players_named(search_term)).values("match")), False

    @admin.display(description=_("Seats"))
    def sitters(self, match: Match) -> str:
        seats = sorted(match.seats.all(), key=lambda seat: seat.index)
        return format_html_join(" · ", "<bdi>{}</bdi>", ((seat.display_name,) for seat in seats))

    @admin.display(description=_("Shuffle"))
    def hidden_shuffle(self, match: Match) -> str:
        return gettext("Hidden until the match ends.")

    @admin.display(description=_("Shuffle"))
    def shuffle(self, match: Match) -> str:
        lines = [("secret", match.secret)]
        lines += [(f"seed {seat.index}", seat.seed) for seat in match.seats.order_by("index")]
        lines += [(str(dealt), dealt.deck) for dealt in match.rounds.order_by("number")]
        return format_html_join("", '<div dir="ltr">{}: <code>{}</code></div>', lines)

    @admin.display(description=_("Moves"))
    def move_list(self, match: Match) -> str:
        lines = [
            (move.ply + 1, f"{move.made_at:%H:%M:%S}", move.seat, move.author, move.text)
            for move in match.moves.order_by("ply")
        ]
        return format_html_join("", '<div dir="ltr">{}. {} seat {} ({}): <code>{}</code></div>', lines)


@admin.register(Rating)
class RatingAdmin(LargeTable):
    list_display = ["user", "pool", "__str__", "matches", "last_played_at", "hidden"]
    list_filter = ["pool"]
    list_select_related = ["user"]
    search_fields = ["user__name_key"]
    search_help_text = _("A player's name.")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Rating], search_term: str
    ) -> tuple[QuerySet[Rating], bool]:
        return queryset.filter(user__in=_players_named(search_term)) if search_term else queryset, False


@admin.register(RatingChange)
class RatingChangeAdmin(LargeTable):
    list_display = ["created_at", "user", "pool", "change", "match"]
    list_select_related = ["user", "match"]
    search_fields = ["user__name_key"]
    search_help_text = MatchAdmin.search_help_text

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[RatingChange], search_term: str
    ) -> tuple[QuerySet[RatingChange], bool]:
        if not search_term:
            return queryset, False
        return queryset.filter(
            Q(user__in=_players_named(search_term)) | Q(match__in=_matches_coded(search_term))
        ), False

    @admin.display(description=_("rating change"))
    def change(self, change: RatingChange) -> str:
        return f"\u2066{change.before:.1f} → {change.after:.1f} ({change})\u2069"

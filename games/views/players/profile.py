from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from accounts.models import User
from basra_site.web.middleware import wants_fragment
from games import naming
from games.feature import installed
from games.models import Career, Pool, Rating, Rivalry
from games.services.regulars.choosing import marks

from .boards import PAGE_SIZE, AllTime, Standing
from .chart import Chart, charts_of
from .chips import opponent_chips, quick_chips, result_names
from .filters import FilterError, Filters
from .history import hidden_matches, history_page, refunds_of, watchable_match
from .paging import NewestFirst, page_holding, page_number, read_page
from .people import Name, player_or_404
from .rivals import Rivals

RIVALS_ON_PROFILE, RIVALS_A_PAGE = 8, 50
REFUNDS_ON_PROFILE, REFUNDS_A_PAGE = 3, 20


class RatingCard(NamedTuple):
    standing: Standing
    chart: Chart | None

    @property
    def rating(self) -> Rating:
        return self.standing.rating

    @property
    def shown(self) -> int:
        return round(self.rating.value)

    @property
    def peak(self) -> int:
        return round(self.rating.peak)

    @property
    def needs_opponents(self) -> bool:
        return bool(self.standing.opponents_needed) and self.standing.state != "hidden"

    @property
    def board_page(self) -> int:
        return page_holding(self.standing.rank or 1, PAGE_SIZE)


@require_safe
def profile(request: HttpRequest, username: str) -> HttpResponse:
    facts = {name: fact for feature in installed for name, fact in feature.profile_facts.items()}
    player, viewer_id = player_or_404(username, marks=marks(), **facts), request.user.pk
    career = Career.objects.filter(user=player).first()
    rivals = Rivals(player, career, viewer_id).between(0, RIVALS_ON_PROFILE + 1)
    context: dict[str, Any] = {
        "player": player,
        "is_own": viewer_id == player.pk,
        "career": career,
        "rivals": rivals[:RIVALS_ON_PROFILE],
        **_history(request, player, [name for name, _ in rivals[:RIVALS_ON_PROFILE]]),
    }
    status = 400 if "filter_error" in context else 200
    if wants_fragment(request):
        return render(request, "players/history.html", context, status=status)

    versus = Rivalry.objects.filter(user=viewer_id, opponent=player, public=False)
    refunds = list(refunds_of(player, viewer_id)[: REFUNDS_ON_PROFILE + 1])
    context |= {
        "presets": list(naming.PRESET_NAMES),
        "cards": _rating_cards(player),
        "refunds": refunds[:REFUNDS_ON_PROFILE],
        "has_more_refunds": len(refunds) > REFUNDS_ON_PROFILE,
        "results": result_names(),
        "hidden_matches": hidden_matches(player, career, viewer_id),
        "has_more_rivals": len(rivals) > RIVALS_ON_PROFILE,
        "viewers_tally": next(iter(versus), None) if viewer_id not in (None, player.pk) else None,
        "live": (live := watchable_match(player, viewer_id)),
        "live_is_own": bool(live and viewer_id and live.seats.filter(user=viewer_id).exists()),
    }
    return render(request, "players/profile.html", context, status=status)


@require_safe
def opponents(request: HttpRequest, username: str) -> HttpResponse:
    player = player_or_404(username)
    is_own = request.user.pk == player.pk
    rivals = Rivals(player, Career.objects.filter(user=player).first(), request.user.pk)
    page = read_page(
        page_number(request.GET.get("page", "")),
        RIVALS_A_PAGE,
        between=rivals.between,
        count=rivals.count,
    )
    context = {"player": player, "is_own": is_own, "page": page, "rivals": page.rows}
    return render(request, "players/opponents.html", context)


@require_safe
def corrections(request: HttpRequest, username: str) -> HttpResponse:
    player = player_or_404(username)
    refunds = refunds_of(player, request.user.pk)
    page = NewestFirst(refunds, "created_at", "id").page(request.GET, REFUNDS_A_PAGE)
    context = {"player": player, "is_own": request.user.pk == player.pk, "page": page}
    return render(request, "players/refunds.html", context)


def _history(request: HttpRequest, player: User, rivals: list[Name]) -> dict[str, Any]:
    is_own = request.user.pk == player.pk
    try:
        filters = Filters.read(request.GET, is_own=is_own)
    except FilterError as error:
        return {"filter_error": naming.error_text(error), "typed": request.GET.dict()}
    return {
        "typed": filters.as_query(),
        "filter_query": urlencode(filters.as_query()),
        "quick_chips": quick_chips(filters, is_own),
        "opponent_chips": opponent_chips(filters, rivals),
        "page": history_page(player, request.user.pk, filters, request.GET),
    }


def _rating_cards(player: User) -> list[RatingCard]:
    standings = AllTime(timezone.now()).standings(player.ratings.all(), count_behind=True)
    standings.sort(key=lambda standing: Pool.values.index(standing.rating.pool))
    charts = charts_of([standing.rating for standing in standings])
    return [RatingCard(standing, charts.get(standing.rating.pool)) for standing in standings]

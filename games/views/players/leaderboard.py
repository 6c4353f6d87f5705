from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from basra_site.web.dates import month_of
from games.models import Pool, Rating

from .boards import PAGE_SIZE, AllTime, ThisMonth
from .circles import narrowing
from .landmarks import with_landmarks
from .paging import page_holding, page_number
from .winners import latest_podium, podiums

CLIMBERS = 5


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    asked, now = _pool_asked(request), timezone.now()
    monthly = request.GET.get("period") == "month"
    among = narrowing(request)
    members = among.members()
    board = ThisMonth(now, members) if monthly else AllTime(now, members)

    # With no pool asked for, it is the first in which the viewer has a rating.
    ratings = Rating.objects.filter(user=request.user.pk, pool__in=[asked] if asked else Pool.values)
    own = board.standings(ratings) if request.user.pk else []
    standing = min(own, key=lambda one: Pool.values.index(one.rating.pool), default=None)
    pool = asked or (standing.rating.pool if standing else Pool.DUEL.value)
    wanted = request.GET.get("page", "")
    if wanted == "me" and standing and standing.is_listed:
        number = page_holding(board.position(standing), PAGE_SIZE)
    else:
        number = page_number(wanted)

    page = board.page(pool, number)
    if not (asked or standing or page.rows or monthly or among.chosen):
        # This board is never empty, and a player alone on the site can get on it.
        pool = Pool.HOUSE.value
        page = board.page(pool, number)

    context = {
        "pools": Pool.values,
        "pool": pool,
        "monthly": monthly,
        "among": among,
        "this_month": month_of(now),
        "page": page,
        "rows": with_landmarks(page) if pool == Pool.HOUSE and not monthly else page.numbered,
        "standing": standing,
        "climbers": [] if monthly else ThisMonth(now, members).top(pool, CLIMBERS),
        "podium": latest_podium(pool),
    }
    return render(request, "players/leaderboard.html", context)


@require_safe
def past_winners(request: HttpRequest) -> HttpResponse:
    pool = _pool_asked(request) or Pool.DUEL.value
    return render(request, "players/winners.html", {"pools": Pool.values, "pool": pool, "podiums": podiums(pool)})


def _pool_asked(request: HttpRequest) -> str:
    asked = request.GET.get("pool", "")
    return asked if asked in Pool.values else ""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from basra_site.web.dates import month_of
from games.models import Pool, Rating

from .boards import PAGE_SIZE, AllTime, ThisMonth
from .circles import narrowing
from .paging import page_holding, page_number
from .winners import latest_podium, podiums

CLIMBERS = 5


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    pool, now = _pool_asked(request), timezone.now()
    monthly = request.GET.get("period") == "month"
    among = narrowing(request)
    members = among.members()
    board = ThisMonth(now, members) if monthly else AllTime(now, members)

    own = board.standings(Rating.objects.filter(user=request.user.pk, pool=pool)) if request.user.pk else []
    standing = own[0] if own else None
    wanted = request.GET.get("page", "")
    if wanted == "me" and standing and standing.is_listed:
        number = page_holding(board.position(standing), PAGE_SIZE)
    else:
        number = page_number(wanted)

    context = {
        "pools": Pool.values,
        "pool": pool,
        "monthly": monthly,
        "among": among,
        "this_month": month_of(now),
        "page": board.page(pool, number),
        "standing": standing,
        "climbers": [] if monthly else ThisMonth(now, members).top(pool, CLIMBERS),
        "podium": latest_podium(pool),
    }
    return render(request, "players/leaderboard.html", context)


@require_safe
def past_winners(request: HttpRequest) -> HttpResponse:
    pool = _pool_asked(request)
    return render(request, "players/winners.html", {"pools": Pool.values, "pool": pool, "podiums": podiums(pool)})


def _pool_asked(request: HttpRequest) -> str:
    asked = request.GET.get("pool", "")
    return asked if asked in Pool.values else Pool.DUEL.value

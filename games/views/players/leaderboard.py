from django.db.models import Case, QuerySet, When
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


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    asked, now = _pool_asked(request), timezone.now()
    monthly = request.GET.get("period") == "month"
    among = narrowing(request)
    members = among.members()
    board = ThisMonth(now, members) if monthly else AllTime(now, members)

    own = board.standings(_own_rating(request.user.pk, asked)) if request.user.pk else []
    standing = own[0] if own else None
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
        "podium": latest_podium(pool),
    }
    return render(request, "players/leaderboard.html", context)


@require_safe
def past_winners(request: HttpRequest) -> HttpResponse:
    pool = _pool_asked(request) or Pool.DUEL.value
    return render(request, "players/winners.html", {"pools": Pool.values, "pool": pool, "podiums": podiums(pool)})


def _own_rating(user_id: int, pool: str) -> QuerySet[Rating]:
    """With no pool asked for, the first in the order of the tabs, unless it is provisional and another is not."""
    own = Rating.objects.filter(user=user_id)
    if pool:
        return own.filter(pool=pool)
    tab = Case(*(When(pool=each, then=number) for number, each in enumerate(Pool.values)))
    return Rating.objects.filter(pk__in=own.order_by("provisional", tab).values("pk")[:1])


def _pool_asked(request: HttpRequest) -> str:
    asked = request.GET.get("pool", "")
    return asked if asked in Pool.values else ""

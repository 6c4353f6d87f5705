from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import User
from games.models import Match, Presence, Rating, Seat, Status
from games.services.matches.blocks import hidden_from
from games.services.matches.counting import not_void
from games.views.lobby.lists import PublicLists, own_tables_frame

ONLINE_SHOWN = 12


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    hidden = hidden_from(request.user.pk)
    open_tables, live_tables = PublicLists().lists_for(request.user.pk)
    context: dict[str, Any] = {
        "open_tables": open_tables,
        "live_tables": live_tables,
        "to_watch": _latest_public_match(hidden),
        **_online(hidden | {request.user.pk or 0}),
    }
    if isinstance(user := request.user, User):
        context["own_tables"] = own_tables_frame(user.pk, translation.get_language())
        context["ratings"] = Rating.objects.filter(user=user).order_by("pool")
    return render(request, "home/page.html", context)


def _latest_public_match(hidden: frozenset[int]) -> list[Seat]:
    """The seats of the newest finished match that anyone may see."""
    public = Match.objects.filter(not_void(), status=Status.FINISHED, listed=True).exclude(seats__user__in=hidden)
    latest = public.order_by("-id").values("id")[:1]
    return list(Seat.objects.filter(match=latest).select_related("user", "match").order_by("index"))


def _online(left_out: frozenset[int]) -> dict[str, Any]:
    """The others who have a page open, and do not hide it."""
    present = Presence.objects.filter(user__shows_online=True).exclude(user__in=left_out).values("user").distinct()
    people = list(User.objects.filter(pk__in=present.order_by("-user")[:ONLINE_SHOWN]))
    count = present.count() if len(people) == ONLINE_SHOWN else len(people)
    return {"online": people, "online_count": count, "more_online": count - len(people)}

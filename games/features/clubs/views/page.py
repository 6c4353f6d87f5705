"""A club's page."""

from datetime import date, timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from basra_site.web.dates import site_date, start_of
from basra_site.web.middleware import wants_fragment
from games.extension import draw_listings, hidden_from, listings_without, newest_listings, options_from, qr_response
from games.features.clubs import results, tables
from games.features.clubs.membership import insiders, role_of
from games.features.clubs.models import INSIDE, Club, Role
from games.models import Presence

TABLES_SHOWN, RESULTS_SHOWN, HERE_SHOWN, UNCONFIRMED_SHOWN = 20, 10, 40, 30


@require_safe
@never_cache
def club_page(request: HttpRequest, code: str) -> HttpResponse:
    club, viewer_id = get_object_or_404(Club, code=code), request.user.pk
    role = role_of(club, viewer_id)
    if club.private and role not in INSIDE:
        door = {"code": code, "role": role, "by_approval": club.by_approval}
        return HttpResponse(status=204) if wants_fragment(request) else render(request, "clubs/door.html", door)
    context = {"club": club, "role": role, "is_inside": role in INSIDE, **_now(club, viewer_id, role)}
    if wants_fragment(request):
        return render(request, "clubs/now.html", context)
    latest = results.results_of(club).filter(counts=True)[:RESULTS_SHOWN]
    usual = options_from(club.usual_table)
    context |= {
        "code": code,
        "by_approval": club.by_approval,
        "rules": usual.rules,
        "days": usual.days,
        "results": [(one, results.may_remove(one, viewer_id, role)) for one in latest],
        **_standings(club, request.GET.get("month", "")),
    }
    return render(request, "clubs/page.html", context)


def _now(club: Club, viewer_id: int | None, role: str) -> dict[str, Any]:
    """The part that the page asks for again every few seconds."""
    hidden = hidden_from(viewer_id)
    online = Presence.objects.filter(user__shows_online=True).exclude(user__in=hidden).values("user")
    listings = listings_without(hidden, newest_listings(tables.open_tables(club), TABLES_SHOWN))
    has_room = [one for one in listings if one.waiting and len(one.sitters) < one.rules.players and role in INSIDE]
    unconfirmed = results.results_of(club).filter(counts=False)[:UNCONFIRMED_SHOWN] if role in INSIDE else []
    return {
        "here": [one.user for one in insiders(club).filter(user__in=online).select_related("user")[:HERE_SHOWN]],
        "tables": draw_listings(has_room, "open") + draw_listings([t for t in listings if t not in has_room], "live"),
        "asking": role == Role.ORGANISER and club.members.filter(role=Role.ASKING).count(),
        "unconfirmed": [
            (one, results.may_confirm(one, viewer_id, role), results.may_remove(one, viewer_id, role))
            for one in unconfirmed
        ],
    }


def _standings(club: Club, asked: str) -> dict[str, Any]:
    latest, first = site_date().replace(day=1), site_date(club.created_at).replace(day=1)
    if asked == "all":
        return {"standings": results.standings(club), "latest_month": latest}
    try:
        month = min(max(date.fromisoformat(f"{asked}-01"), first), latest)
    except ValueError:
        month = latest
    after = (month + timedelta(days=31)).replace(day=1)
    return {
        "standings": results.standings(club, (start_of(month), start_of(after))),
        "month": month,
        "latest_month": latest,
        "month_before": (month - timedelta(days=1)).replace(day=1) if month > first else None,
    }


@require_safe
def qr_code(request: HttpRequest, code: str) -> HttpResponse:
    return qr_response(request, get_object_or_404(Club, code=code).get_absolute_url())

"""A club's page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from basra_site.web.costly import costly
from basra_site.web.middleware import wants_fragment
from basra_site.web.queues import COSTLY, WATCHED, served_by
from basra_site.web.watched import with_tokens
from games.extension import options_from, qr_response
from games.features.clubs.membership import insiders
from games.features.clubs.models import INSIDE, Club

from .now import club_and_role, draw_now
from .scores import scores_context, scores_if_changed

# Even an empty answer costs a request, so the pages of a large club ask less often.
# At every 10 seconds, 500 phones took 21% of a core, or 19% when nothing changed.
POLL_SECONDS, LARGE_CLUB, POLL_SECONDS_IF_LARGE = 10, 300, 15


@served_by(WATCHED, wants_fragment)
@served_by(COSTLY)
@require_safe
@never_cache
def club_page(request: HttpRequest, code: str) -> HttpResponse:
    return _poll(request, code) if wants_fragment(request) else _whole_page(request, code=code)


def _poll(request: HttpRequest, code: str) -> HttpResponse:
    viewer_id = request.user.pk
    club, role = club_and_role(code, viewer_id)
    if club.private and role not in INSIDE:
        return HttpResponse(status=204, headers={"HX-Refresh": "true"})
    now = draw_now(club, viewer_id, role)
    scores = scores_if_changed(request, club, role)
    if now.version == request.GET.get("version") and not scores:
        return HttpResponse(status=204)
    return HttpResponse(with_tokens(request, now.html + scores))


@costly
def _whole_page(request: HttpRequest, code: str) -> HttpResponse:
    viewer_id = request.user.pk
    club, role = club_and_role(code, viewer_id)
    if club.private and role not in INSIDE:
        return render(request, "clubs/door.html", {"code": code, "role": role, "by_approval": club.by_approval})
    usual = options_from(club.usual_table)
    context = {
        "club": club,
        "role": role,
        "is_inside": role in INSIDE,
        "poll_seconds": POLL_SECONDS_IF_LARGE if insiders(club).count() > LARGE_CLUB else POLL_SECONDS,
        "now": with_tokens(request, draw_now(club, viewer_id, role, afresh=True).html),
        "code": code,
        "by_approval": club.by_approval,
        "rules": usual.rules,
        "days": usual.days,
        **scores_context(request, club, role),
    }
    return render(request, "clubs/page.html", context)


@require_safe
def qr_code(request: HttpRequest, code: str) -> HttpResponse:
    return qr_response(request, get_object_or_404(Club, code=code).get_absolute_url())

"""How a match compared with its viewer's own level. It is asked for apart, so that no review holds anyone's level."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import User
from basra_site.web.middleware import wants_fragment
from games.models import Seat
from games.services.level.comparing import form_of
from games.services.level.reading import evidence_of, latest_matches, level_from
from games.views.common.actions import for_players


@require_safe
@never_cache
@for_players
def match_level(request: HttpRequest, user: User, code: str) -> HttpResponse:
    if not wants_fragment(request):
        return redirect("review", code)
    match_id = get_object_or_404(Seat, match__code=code, user=user).match_id
    this, latest = level_from(evidence_of([user.pk], [match_id]).get(user.pk, [])), latest_matches(user.pk)
    others = level_from([match for match in latest if match.match_id != match_id])
    context = {"counts": bool(this), "level": level_from(latest), "form": this and others and form_of(this, others)}
    return render(request, "level/in_review.html", context)

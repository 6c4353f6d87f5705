"""The star and the note on a match. Pages that others share fetch them from here, so that those hold neither."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.models import User
from accounts.redirects import stays_on_site
from basra_site.web.middleware import wants_fragment
from games.models import Match
from games.services.matches.stars import set_star, star_of
from games.views.common.actions import for_accounts

from .filters import yes_or_no


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@for_accounts
def star_match(request: HttpRequest, user: User, code: str) -> HttpResponse:
    match, sent = get_object_or_404(Match, code=code), request.POST
    if request.method == "POST":
        star = set_star(match, user.pk, bool(yes_or_no(sent, "starred")), sent.get("note"), sent.get("seen"))
    else:
        star = star_of(match, user.pk)
    if wants_fragment(request):
        return render(request, "players/star.html", {"star": star, "is_saved": request.method == "POST"})
    back = sent.get("next", "")
    return redirect(back) if stays_on_site(request, back) else redirect("review", code)

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.spelling import LONGEST_TYPED
from basra_site.web.middleware import wants_fragment

from .people import players_like

MOST_FOUND = 30


@require_safe
def search(request: HttpRequest) -> HttpResponse:
    text = request.GET.get("q", "").replace("\0", "").strip()
    too_long = len(text) > LONGEST_TYPED
    found = [] if too_long else players_like(text, MOST_FOUND + 1, request.user.pk)
    context = {"text": text, "found": found[:MOST_FOUND], "has_more": len(found) > MOST_FOUND}
    context |= {"too_long": too_long, "most": LONGEST_TYPED}
    return render(request, "players/found.html" if wants_fragment(request) else "players/search.html", context)

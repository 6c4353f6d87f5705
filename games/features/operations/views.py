"""Closing the banner."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from basra_site.web.middleware import wants_fragment
from games.extension import remember, stays_on_site

from . import announcements


@require_POST
def close_announcement(request: HttpRequest) -> HttpResponse:
    """The page names the announcement that it showed, so a newer one is not closed unseen."""
    back = request.POST.get("next", "")
    response = HttpResponse() if wants_fragment(request) else redirect(back if stays_on_site(request, back) else "/")
    stamp = announcements.read_stamp(request.POST.get("stamp", ""))
    if stamp > announcements.closed_stamp(request):
        remember(response, announcements.COOKIE, str(stamp))
    return response

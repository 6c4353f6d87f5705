"""The pages about the site, and closing the banner."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.preferences import remember
from accounts.redirects import stays_on_site
from basra_site.web.middleware import wants_fragment

from . import announcements


@require_safe
def about(request: HttpRequest) -> HttpResponse:
    return render(request, "operations/about.html")


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    return render(request, "operations/privacy.html", {"sends_mail": settings.SENDS_MAIL})


@require_safe
def contact(request: HttpRequest) -> HttpResponse:
    context = {"link": settings.CONTACT, "address": settings.CONTACT.removeprefix("mailto:")}
    return render(request, "operations/contact.html", context)


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    return render(request, "operations/robots.txt", content_type="text/plain; charset=utf-8")


@require_POST
def close_announcement(request: HttpRequest) -> HttpResponse:
    """The page names the announcement that it showed, so a newer one is not closed unseen."""
    back = request.POST.get("next", "")
    response = HttpResponse() if wants_fragment(request) else redirect(back if stays_on_site(request, back) else "/")
    stamp = announcements.read_stamp(request.POST.get("stamp", ""))
    if stamp > announcements.closed_stamp(request):
        remember(response, announcements.COOKIE, str(stamp))
    return response

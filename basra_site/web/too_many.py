"""Answers a request that is over a rate limit, and says how long to wait."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from ipaddress import ip_network
from math import ceil
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import ngettext

from . import limits
from .middleware import wants_fragment

View = Callable[..., Any]


def try_again_in(seconds: int) -> str:
    if seconds < 60:
        message = ngettext("Try again in %(count)s second.", "Try again in %(count)s seconds.", seconds)
        return message % {"count": seconds}
    if seconds > 2 * 3600:
        hours = ceil(seconds / 3600)
        return ngettext("Try again in %(count)s hour.", "Try again in %(count)s hours.", hours) % {"count": hours}
    minutes = ceil(seconds / 60)
    return ngettext("Try again in %(count)s minute.", "Try again in %(count)s minutes.", minutes) % {"count": minutes}


def with_wait(response: HttpResponse, seconds: int) -> HttpResponse:
    response.status_code = HTTPStatus.TOO_MANY_REQUESTS
    response["Retry-After"] = seconds
    return response


def too_many(request: HttpRequest, seconds: int) -> HttpResponse:
    response = with_wait(render(request, "429.html", {"wait": try_again_in(seconds)}), seconds)
    if wants_fragment(request):
        response["HX-Reswap"] = "none"
    return response


def network_of(request: HttpRequest) -> str:
    """The client's address, or its /64 for IPv6, since one customer has a whole /64."""
    address = str(request.META.get("REMOTE_ADDR", ""))
    if ":" not in address:
        return address
    # A server that listens on :: sees IPv4 clients as ::ffff:192.0.2.1.
    return address.rpartition(":")[2] if "." in address else str(ip_network(f"{address}/64", strict=False))


def player_or_network(request: HttpRequest) -> object:
    """Guests are counted by address, since anyone can become a new one."""
    return request.user.pk if getattr(request.user, "has_profile", False) else network_of(request)


def limit_posts(rate: limits.Rate, who: Callable[[HttpRequest], object]) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @wraps(view)
        def limited(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            # Django's form views treat PUT as POST.
            if request.method not in ("GET", "HEAD") and (wait := limits.spend((rate, who(request)))):
                return too_many(request, wait)
            return view(request, *args, **kwargs)

        return limited

    return decorate

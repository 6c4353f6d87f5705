"""Pages that take several times the usual work."""

import time
from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from ipaddress import ip_network
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from . import limits, queues
from .middleware import wants_fragment


def costly(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Serve a view from the queue of costly pages, and limit it for each player or visitor's address."""

    @queues.served_by(queues.COSTLY)
    @wraps(view)
    def limited(request: HttpRequest, **arguments: Any) -> HttpResponse:
        is_part = wants_fragment(request)
        rate = limits.COSTLY_PARTS if is_part else limits.COSTLY_PAGES
        if limits.allow(rate, request.user.pk or _network_of(request)):
            return view(request, **arguments)
        response = render(request, "429.html", status=HTTPStatus.TOO_MANY_REQUESTS)
        response["Retry-After"] = rate.seconds - int(time.time()) % rate.seconds
        if is_part:
            response["HX-Reswap"] = "none"
        return response

    return limited


def _network_of(request: HttpRequest) -> str:
    """One IPv6 customer has a whole /64."""
    address = str(request.META.get("REMOTE_ADDR", ""))
    return str(ip_network(f"{address}/64", strict=False)) if ":" in address else address

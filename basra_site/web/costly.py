"""Pages that take several times the usual work."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse

from . import limits, queues
from .middleware import wants_fragment
from .too_many import player_or_network, too_many


def costly(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Serve a view from the queue of costly pages, and limit it for each player or visitor's address."""

    @queues.served_by(queues.COSTLY)
    @wraps(view)
    def limited(request: HttpRequest, **arguments: Any) -> HttpResponse:
        rate = limits.COSTLY_PARTS if wants_fragment(request) else limits.COSTLY_PAGES
        if wait := limits.spend((rate, player_or_network(request))):
            return too_many(request, wait)
        return view(request, **arguments)

    return limited

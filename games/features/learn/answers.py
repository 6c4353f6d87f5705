"""What lessons and puzzles share in answering a move."""

from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from django_htmx.http import reswap

from basra_site.web import limits
from basra_site.web.too_many import limit_posts, player_or_network
from games.engine.errors import BasraError
from games.extension import Handler, status_of, toast

# A class may share one address.
PRACTICE_MOVES = limits.Rate("practice-moves", 300, 60)


def asks_for_a_move(view: Handler) -> Handler:
    """For a view that shows a position on GET and judges a move on POST. A refusal becomes a toast."""

    @require_http_methods(["GET", "HEAD", "POST"])
    @never_cache
    @limit_posts(PRACTICE_MOVES, player_or_network)
    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
        try:
            return view(request, **arguments)
        except BasraError as refusal:
            return reswap(HttpResponse(toast(refusal), status=status_of(refusal)), "none")

    return guarded

"""A seed that comes with the request for a seat, which saves the socket's round trip before the deal."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse

from accounts.models import User
from games.services.matches.waiting import add_seed, check_seed

from .finding import match_id_or_404

Seating = Callable[[HttpRequest, User, str], HttpResponse]


def takes_seed(view: Seating) -> Callable[..., HttpResponse]:
    @wraps(view)
    def seeding(request: HttpRequest, user: User, code: str) -> HttpResponse:
        if seed := request.POST.get("seed"):
            check_seed(seed)
        response = view(request, user, code)
        if seed:
            add_seed(match_id_or_404(code), user.pk, seed)
        return response

    return seeding

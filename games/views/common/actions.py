"""What the views that act for a player share."""

import logging
from collections.abc import Callable
from functools import wraps
from typing import Any
from urllib.parse import quote

from django.contrib.auth.views import redirect_to_login
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django_htmx.middleware import HtmxDetails

from accounts.models import User
from basra_site.web.once import was_signed_in
from basra_site.web.too_many import with_wait
from games import naming
from games.engine.errors import N_, BasraError
from games.services.refusals import RefusedError, TooFastError

from .refusals import refuse, status_of
from .toasts import toast

logger = logging.getLogger(__name__)

Handler = Callable[..., HttpResponse]


class UnsavedError(RefusedError):
    status = 503


def for_players(view: Handler) -> Handler:
    """Call the view with the signed-in player, and turn a service's refusal into a message.

    A visitor is led through sign-up and back to the page that the action belongs to.
    """

    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
        back = _way_back(request, arguments)
        if not isinstance(request.user, User):
            # htmx asks only from a page that was drawn for a player.
            session_ended = HtmxDetails(request) or was_signed_in(request)
            return redirect_to_login(back, "account_login" if session_ended else "account_signup")
        try:
            return view(request, request.user, **arguments)
        except BasraError as refusal:
            return _refusal(request, refusal, back)
        except OperationalError:
            logger.exception("A request to %s could not be saved.", request.path)
            unsaved = UnsavedError(N_("the server could not save that, so nothing changed; try again"))
            return _refusal(request, unsaved, back)

    return guarded


def for_accounts(view: Handler) -> Handler:
    """Like `for_players`, but a guest is led through sign-up too."""

    @for_players
    @wraps(view)
    def guarded(request: HttpRequest, user: User, **arguments: Any) -> HttpResponse:
        if user.is_guest:
            return redirect_to_login(_way_back(request, arguments), "account_signup")
        return view(request, user, **arguments)

    return guarded


def fields_to_repeat(request: HttpRequest, asked: str) -> list[tuple[str, object]]:
    """For a page that sends this POST again, with its own tokens and the field that it asks for."""
    return [(key, value) for key, value in request.POST.items() if key not in (asked, "csrfmiddlewaretoken", "once")]


def _way_back(request: HttpRequest, arguments: dict[str, Any]) -> str:
    """The page that an action belongs to: for a POST to `/m/abc/join/`, that is `/m/abc/`."""
    if request.method == "POST" and arguments:
        return quote("/".join(request.path.split("/")[:3]) + "/")
    return request.get_full_path()


def _refusal(request: HttpRequest, refusal: BasraError, back: str) -> HttpResponse:
    if HtmxDetails(request):
        # Not an error status, which the browser would log as a fault of the page.
        return HttpResponse(toast(refusal))
    page = refuse(request, naming.error_text(refusal), status_of(refusal), back)
    return with_wait(page, refusal.wait) if isinstance(refusal, TooFastError) else page

"""The evening cup's lasting address, and what becomes of the address of one that nobody entered."""

from functools import wraps

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from games.extension import Handler
from games.features.tournaments import cup, listing
from games.features.tournaments.models import Tournament


@require_safe
@never_cache
def evening_cup(request: HttpRequest) -> HttpResponse:
    return redirect(listing.cup_for(request.user.pk) or cup.open_next(timezone.now()) or "tournaments")


def or_next_cup(view: Handler) -> Handler:
    @wraps(view)
    def leading_on(request: HttpRequest, code: str, **arguments: object) -> HttpResponse:
        try:
            return view(request, code=code, **arguments)
        except (Http404, Tournament.DoesNotExist):
            if not cup.CODE.fullmatch(code):
                raise
        address = reverse("evening_cup")
        return HttpResponseClientRedirect(address) if HtmxDetails(request) else redirect(address)

    return leading_on

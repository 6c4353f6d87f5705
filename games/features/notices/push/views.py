"""What a browser needs to take pushes."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from basra_site.web import limits
from games.extension import check_rate, for_players

from . import keys, subscriptions

SUBSCRIBING = limits.Rate("push-subscriptions", 60, 3600)


@require_safe
@for_players
def key(request: HttpRequest, user: User) -> HttpResponse:
    return HttpResponse(keys.public_key(), content_type="text/plain")


@require_POST
@for_players
def subscribe(request: HttpRequest, user: User) -> HttpResponse:
    check_rate(SUBSCRIBING, user.pk)
    subscriptions.subscribe(request, *(request.POST.get(name, "") for name in ("endpoint", "p256dh", "auth")))
    return HttpResponse(status=204)


@require_POST
@for_players
def unsubscribe(request: HttpRequest, user: User) -> HttpResponse:
    subscriptions.unsubscribe(request)
    return HttpResponse(status=204)

"""`/play/game/`: choosing one's own game."""

from django.http import HttpRequest, HttpResponse, HttpResponseForbidden
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from games.views.common.refusals import refuse
from games.views.common.your_game import CHOICES, Game, keep


@require_POST
def choose_game(request: HttpRequest) -> HttpResponse:
    """The page's script sends `player`, whom it was drawn for, and gets 204, or 403 if someone else is here now."""
    preset, teams = request.POST.get("preset", ""), request.POST.get("teams", "")
    if preset not in CHOICES or teams not in ("", "on", "off"):
        return refuse(request, gettext("There is no such setting."), 400, "/")
    player = request.POST.get("player")
    if player is not None and player != str(request.user.pk or ""):
        return HttpResponseForbidden()
    response = redirect("lobby") if player is None else HttpResponse(status=204)
    keep(request, response, Game(preset, teams == "on"))
    return response

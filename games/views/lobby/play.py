"""`/play/`: the Play button, and the page that it shows while it looks for a person."""

from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.models import User
from basra_site.web.middleware import wants_fragment
from games.engine.errors import N_, MalformedError
from games.services.lobby import play as service
from games.services.lobby.quick_match import SeekStoppedError, table_found
from games.views.common.actions import for_players
from games.views.common.guests import open_to_visitors
from games.views.common.your_game import CHOICES, Game, your_game

from .search import own_search_frame


def _game(request: HttpRequest, sent: QueryDict) -> Game:
    if "preset" not in sent:
        return your_game(request)
    if sent["preset"] not in CHOICES:
        raise MalformedError(N_("choose one of the presets of Basra"))
    return Game(str(sent["preset"]), "teams" in sent)


@require_http_methods(["GET", "HEAD", "POST"])
@open_to_visitors
@for_players
def play(request: HttpRequest, user: User) -> HttpResponse:
    """Opening the page seeks nothing; its POSTs do."""
    game = _game(request, request.POST if request.method == "POST" else request.GET)
    if request.method != "POST":
        return render(request, "lobby/play.html", {"game": game, "again": "again" in request.GET})
    fields = {"preset": game.preset} | ({"teams": "on"} if game.teams else {})
    try:
        sent = request.POST
        code = service.play(user, game.rules, seeks_people="no_search" not in sent, at_once="at_once" in sent)
    except SeekStoppedError as stopped:
        return redirect(f"{stopped.page}?{urlencode(fields)}&play=on")
    if code:
        return redirect("table", code)
    if wants_fragment(request):
        return HttpResponse(own_search_frame(user.pk))
    return redirect(f"{request.path}?{urlencode(fields)}")


@require_safe
@never_cache
@for_players
def way_back(request: HttpRequest, user: User) -> HttpResponse:
    """Leads to the table that waits for the player. A result fetches its button from here."""
    match = service.put_aside(user.pk)
    if wants_fragment(request):
        return render(request, "lobby/way_back.html", {"match": match})
    return redirect(table_found(user, timezone.now()) or match or "lobby")

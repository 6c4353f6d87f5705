"""`/play/quick/`: the page that waits for an opponent."""

from datetime import timedelta
from urllib.parse import urlencode

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST

from accounts.models import User
from games.engine.presets import DEFAULT_PRESET
from games.models import Seek
from games.services.lobby import quick_match as service
from games.services.lobby import seekers
from games.services.lobby.play import put_aside
from games.services.matches.blocks import hidden_from
from games.views.common import rendering
from games.views.common.actions import for_players
from games.views.common.your_game import CHOICES, Game, your_game

from .search import difference, own_search_frame

BOT_OFFERED_AFTER = timedelta(seconds=10)
OFFER_SHOWN_AFTER = timedelta(seconds=1)


@require_http_methods(["GET", "HEAD", "POST"])
@for_players
def quick_match(request: HttpRequest, user: User) -> HttpResponse:
    """Opening the page seeks nothing; its POSTs, one every moment or two, do."""
    if "again" in request.GET and (user.is_guest or put_aside(user.pk)):
        return redirect(f"{reverse('play')}?again=on")
    if user.is_guest:
        return redirect_to_login(request.get_full_path(), "account_signup")
    sent = request.POST if request.method == "POST" else request.GET
    # The page opens on the player's own game. A POST that names no rules gets the default.
    usual = Game(DEFAULT_PRESET.name, teams=False) if request.method == "POST" else your_game(request)
    preset = name if (name := sent.get("preset", "")) in CHOICES else usual.preset
    # `anyone` comes with taking on a player who is waiting.
    teams, anyone = "teams" in sent or (usual.teams and not sent), "anyone" in sent
    if request.method != "POST":
        own = your_game(request)
        context = {"presets": CHOICES, "preset": preset, "teams": teams, "anyone": anyone, "again": "again" in sent}
        line = difference(preset, teams, own.preset, own.teams) if anyone else ""
        return render(request, "lobby/quick_match.html", context | {"difference": line})
    try:
        seek = service.seek(user, preset, teams, anyone)
    except service.SeekStoppedError as stopped:
        queue = {"preset": preset} | {name: "on" for name in ("teams", "anyone") if name in sent}
        return redirect(f"{stopped.page}?{urlencode(queue)}")
    return redirect(seek.match) if seek.match else _progress(seek)


def _progress(seek: Seek) -> HttpResponse:
    now = timezone.now()
    window, waited = seekers.window(seek, now), now - seek.started_at
    waiting = seekers.waiting_seekers(now, besides=seek) if seek.rated else []
    near = seekers.gathered(seek, now) if seek.teams else []
    hidden = hidden_from(seek.user_id) if waiting or near else frozenset()
    progress = rendering.render_frame(
        "lobby/progress",
        lowest=max(0, round(seek.strength) - window),
        highest=round(seek.strength) + window,
        by_level=bool(seek.lean),
        takes_anyone=waited >= service.TIME_TO_ACCEPT_ANYONE,
        offer_bot=waited >= BOT_OFFERED_AFTER,
        seekers=[one for one in waiting if one.user_id not in hidden],
        difference=lambda one: difference(one.preset, one.teams, seek.preset, seek.teams),
        gathered=seek.teams and min(1 + sum(one.user_id not in hidden for one in near), seekers.players_needed(seek)),
    )
    # The first answer leaves out any offer, which spares a crowd that is being paired the queries.
    return HttpResponse(progress + (own_search_frame(seek.user_id) if waited >= OFFER_SHOWN_AFTER else ""))


@require_POST
@for_players
def stop_seeking(request: HttpRequest, user: User) -> HttpResponse:
    service.stop_seeking(user)
    return redirect("lobby")

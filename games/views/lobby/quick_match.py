"""`/play/quick/`: the page that waits for an opponent."""

from datetime import timedelta
from urllib.parse import urlencode

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST

from accounts.models import User
from accounts.preferences import remember
from games.engine.presets import PRESETS
from games.models import Seek
from games.services.lobby import quick_match as service
from games.services.lobby import seekers
from games.services.matches.blocks import hidden_from
from games.views.common import rendering
from games.views.common.actions import for_players

BOT_OFFERED_AFTER = timedelta(seconds=10)
# The first is the default.
QUEUES = [name for name, preset in PRESETS.items() if preset.is_basra]
QUEUE_COOKIE = "basra_queue"


@require_http_methods(["GET", "HEAD", "POST"])
@for_players
def quick_match(request: HttpRequest, user: User) -> HttpResponse:
    """Opening the page seeks nothing; its POSTs, one every moment or two, do."""
    if user.is_guest:
        return redirect_to_login(request.get_full_path(), "account_signup")
    sent = request.POST if request.method == "POST" else request.GET
    preset = next(name for name in (sent.get("preset"), request.COOKIES.get(QUEUE_COOKIE), *QUEUES) if name in QUEUES)
    # `anyone` comes with taking on a player who is waiting, which leaves the usual queue as it was.
    teams, anyone = "teams" in sent, "anyone" in sent
    if request.method != "POST":
        context = {"presets": QUEUES, "preset": preset, "teams": teams, "anyone": anyone, "again": "again" in sent}
        return render(request, "lobby/quick_match.html", context)
    try:
        seek = service.seek(user, preset, teams, anyone)
    except service.SeekStoppedError as stopped:
        queue = {"preset": preset} | {name: "on" for name in ("teams", "anyone") if name in sent}
        return redirect(f"{stopped.page}?{urlencode(queue)}")
    response = redirect(seek.match) if seek.match else _progress(seek)
    if not anyone and preset != request.COOKIES.get(QUEUE_COOKIE, QUEUES[0]):
        remember(response, QUEUE_COOKIE, preset)
    return response


def _progress(seek: Seek) -> HttpResponse:
    now = timezone.now()
    window, waited = seekers.window(seek, now), now - seek.started_at
    waiting = seekers.waiting_seekers(now, besides=seek) if seek.rated else []
    near = seekers.candidates(seek, now) if seek.teams else []
    hidden = hidden_from(seek.user_id) if waiting or near else frozenset()
    progress = rendering.render_frame(
        "lobby/progress",
        lowest=max(0, round(seek.rating) - window),
        highest=round(seek.rating) + window,
        takes_anyone=waited >= service.TIME_TO_ACCEPT_ANYONE,
        offer_bot=waited >= BOT_OFFERED_AFTER,
        seekers=[one for one in waiting if one.user_id not in hidden],
        gathered=seek.teams and min(1 + sum(one.user_id not in hidden for one in near), seekers.players_needed(seek)),
    )
    return HttpResponse(progress)


@require_POST
@for_players
def stop_seeking(request: HttpRequest, user: User) -> HttpResponse:
    service.stop_seeking(user)
    return redirect("lobby")

"""`/play/quick/`: the page that waits for an opponent."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST

from accounts.models import User
from games.engine.presets import PRESETS
from games.services.matchmaking import quick_match as service
from games.views.common.actions import for_players

from .table_form import usual_preset

BOT_OFFERED_AFTER = timedelta(seconds=10)


@require_http_methods(["GET", "HEAD", "POST"])
@for_players
def quick_match(request: HttpRequest, user: User) -> HttpResponse:
    """Opening the page seeks nothing; its POSTs, one every moment or two, do."""
    presets = [name for name, preset in PRESETS.items() if preset.is_basra]
    preset = request.POST.get("preset", "")
    if preset not in presets:
        preset = usual_preset(user)
    if request.method != "POST":
        return render(request, "lobby/quick_match.html", {"presets": presets, "preset": preset})
    seek, now = service.seek(user, preset), timezone.now()
    if seek.match:
        return redirect(seek.match)
    window = service.window(seek, now)
    context = {
        "lowest": max(0, round(seek.rating) - window),
        "highest": round(seek.rating) + window,
        "offer_bot": now - seek.started_at >= BOT_OFFERED_AFTER,
    }
    return render(request, "lobby/quick_match.html#progress", context)


@require_POST
@for_players
def stop_seeking(request: HttpRequest, user: User) -> HttpResponse:
    service.stop_seeking(user)
    return redirect("lobby")

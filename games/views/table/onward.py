"""The way back to the search, for a seeker whose opponent left before the deal."""

from urllib.parse import urlencode

from django.urls import reverse
from django.utils import timezone

from games.models import Vacated
from games.services.lobby.quick_match import TIME_TO_ARRIVE

from .scene import Scene


def onward_path(scene: Scene) -> str:
    info = scene.info
    # Whoever sees it later may no longer be there to play.
    is_old = info.ended_at and timezone.now() - info.ended_at >= TIME_TO_ARRIVE
    if scene.vacated != Vacated.STRANDED or scene.own or is_old:
        return ""
    queue = {"preset": info.rules.preset.name, "again": "on"} | ({"teams": "on"} if info.rules.teams else {})
    return f"{reverse('quick_match')}?{urlencode(queue)}"

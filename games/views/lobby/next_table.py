"""`/play/next/`: leads to the table at which the player's time will run out first."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from accounts.models import User
from games.engine.presets import PRESETS_BY_VERSION
from games.models import Seat, Status
from games.services.matches.loading import load
from games.views.common.actions import for_players


@require_safe
@for_players
def next_table(request: HttpRequest, user: User) -> HttpResponse:
    seats = Seat.objects.filter(user=user, ended_at=None, match__status=Status.PLAYING, match__on_clock=True)
    known = seats.filter(match__rules_version__in=PRESETS_BY_VERSION)
    for match_id in known.order_by("match__due_at").values_list("match", flat=True):
        table = load(match_id)
        if table.on_turn and table.on_turn.user_id == user.pk:
            return redirect("table", table.info.code)
    return redirect("lobby")

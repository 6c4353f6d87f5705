from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.extension import MatchEnd
from games.models import Result

from .models import FirstWin


def note_winners(end: MatchEnd) -> None:
    for seat in end.seats:
        if seat.user and seat.result == Result.WIN:
            FirstWin.objects.get_or_create(user=seat.user, defaults={"won_at": end.now})


def latest(request: HttpRequest) -> HttpResponse:
    wins = FirstWin.objects.select_related("user").order_by("-won_at")[:20]
    return render(request, "firsts/page.html", {"wins": wins})

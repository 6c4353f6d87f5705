"""`/puzzles/`: the shipped puzzles."""

from random import Random

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import User
from basra_site.web.costly import costly
from basra_site.web.dates import site_date
from games.extension import your_game
from games.features.learn.answers import asks_for_a_move

from . import judging, ratings, shipped


@require_safe
@never_cache
@costly
def next_puzzle(request: HttpRequest) -> HttpResponse:
    preset, after = your_game(request).preset, request.GET.get("after", "")
    return redirect(ratings.choose_next(request.user.pk, preset, after, Random()))


@require_safe
@never_cache
def daily_puzzle(request: HttpRequest) -> HttpResponse:
    return redirect(shipped.of_the_day(site_date(), your_game(request).preset))


@asks_for_a_move
def puzzle(request: HttpRequest, code: str) -> HttpResponse:
    if not (found := shipped.puzzles().get(code)):
        raise Http404
    if request.method == "POST":
        return _answer(request, found)
    context = {
        "is_daily": found is shipped.of_the_day(site_date(), found.preset),
        "rating": round(ratings.rating_of(found)),
        "was_tried": ratings.first_try(request.user.pk, found) is not None,
    }
    return render(request, "learn/puzzle.html", judging.question(found.game()) | context)


def _answer(request: HttpRequest, found: shipped.Puzzle) -> HttpResponse:
    game, user = found.game(), request.user
    answer = judging.judge(game, found.solution, judging.asked_move(request, game))
    context = {
        "change": ratings.rate(user, found, solved=answer.solved) if isinstance(user, User) else None,
        "solver": ratings.solver_of(user.pk),
        "offers_rating": not user.is_authenticated,
        "next": f"{reverse('puzzles')}?after={found.code}",
    }
    return render(request, "learn/puzzle_answer.html", answer.context | context)

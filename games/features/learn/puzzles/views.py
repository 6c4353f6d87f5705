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
from games.features.learn.habits import Habit, asked_habit

from . import judging, own, ratings, shipped


@require_safe
@never_cache
@costly
def next_puzzle(request: HttpRequest) -> HttpResponse:
    """For a habit, the player's own mistakes come first."""
    user_id, habit, after = request.user.pk, asked_habit(request), request.GET.get("after", "")
    address = own.next_for(habit, user_id, after) if habit and user_id and after not in shipped.puzzles() else None
    if not address:
        preset = your_game(request).preset
        address = ratings.choose_next(user_id, preset, after, Random(), habit).get_absolute_url()
    return redirect(f"{address}?habit={habit.slug}" if habit else address)


@require_safe
@never_cache
def daily_puzzle(request: HttpRequest) -> HttpResponse:
    return redirect(shipped.of_the_day(site_date(), your_game(request).preset))


@asks_for_a_move
def puzzle(request: HttpRequest, code: str) -> HttpResponse:
    if not (found := shipped.puzzles().get(code)):
        raise Http404
    habit = asked_habit(request)
    if request.method == "POST":
        return _answer(request, found, habit)
    context = {
        "habit": habit,
        "is_daily": found is shipped.of_the_day(site_date(), found.preset),
        "rating": round(ratings.rating_of(found)),
        "was_tried": ratings.first_try(request.user.pk, found) is not None,
    }
    return render(request, "learn/puzzle.html", judging.question(found.game()) | context)


def _answer(request: HttpRequest, found: shipped.Puzzle, habit: Habit | None) -> HttpResponse:
    game, user = found.game(), request.user
    answer = judging.judge(game, found.solution, judging.asked_move(request, game))
    context = {
        "change": ratings.rate(user, found, solved=answer.solved) if isinstance(user, User) else None,
        "solver": ratings.solver_of(user.pk),
        "offers_rating": not user.is_authenticated,
        "next": f"{reverse('puzzles')}?after={found.code}" + (f"&habit={habit.slug}" if habit else ""),
    }
    return render(request, "learn/puzzle_answer.html", answer.context | context)

"""`/puzzles/mine/`: a player's worst mistakes in analysed matches, as puzzles that only they can open."""

import logging
from urllib.parse import urlencode

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.cache import cache
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import User
from basra_site.web import limits, queues
from basra_site.web.costly import costly
from basra_site.web.too_many import player_or_network
from games.analysis.puzzles.solving import Solution, solve
from games.analysis.reasons import Why
from games.engine.basra import Basra
from games.engine.errors import N_
from games.extension import (
    LONGEST_TRY_SECONDS,
    RefusedError,
    check_may_search,
    course_of,
    for_players,
    why_no_search,
    workers,
    written,
)
from games.features.learn import analysed
from games.features.learn.answers import asks_for_a_move
from games.features.learn.habits import Habit, asked_habit
from games.features.learn.models import RevisitedMistake

from . import judging

SOLUTION_KEPT_SECONDS = 3600

logger = logging.getLogger(__name__)


class BusyError(RefusedError):
    status = 429


def waiting(user_id: int, matches: list[analysed.Analysed], habit: Habit | None = None) -> list[str]:
    """The addresses of the mistakes not yet revisited: the newest match's first, and its worst first."""
    revisited = RevisitedMistake.objects.filter(user=user_id, match__in=[each.match for each in matches])
    done = set(revisited.values_list("match", "ply"))
    return [
        reverse("own_puzzle", args=[each.match.code, ply])
        for each in matches
        for ply in each.mistakes(habit.reasons if habit else None)
        if (each.match.pk, ply) not in done
    ]


def next_for(habit: Habit, user_id: int, after: str) -> str | None:
    """The address of a waiting mistake of this habit. None after the last, or if none could be judged just now."""
    addresses = [] if why_no_search() else waiting(user_id, analysed.latest(user_id), habit)
    return next(iter(addresses[addresses.index(after) + 1 :] if after in addresses else addresses), None)


@require_safe
@never_cache
@costly
@for_players
def next_mistake(request: HttpRequest, user: User) -> HttpResponse:
    check_may_search()
    if addresses := waiting(user.pk, analysed.latest(user.pk)):
        skipped = request.GET.get("after")
        return redirect(addresses[(addresses.index(skipped) + 1) % len(addresses) if skipped in addresses else 0])
    messages.info(request, _("No mistakes are waiting. Open the review of a match to find more."))
    return redirect("learn")


@queues.served_by(queues.WAITING, queues.is_post)
@costly
@login_required
@asks_for_a_move
def mistake(request: HttpRequest, code: str, ply: int) -> HttpResponse:
    user = request.user
    assert isinstance(user, User)
    found = analysed.of_match(user.pk, code)
    if not found or ply not in found.mistakes(list(Why)):
        raise Http404
    habit = asked_habit(request)
    onward = f"{reverse('puzzles')}?habit={habit.slug}" if habit else reverse("own_puzzles")
    timeline = course_of(found.match).timeline
    try:
        game, played = timeline.with_history(ply - 1), timeline[ply].last_move
        assert played
        question = judging.question(game) if request.method != "POST" else None
    except Exception:
        # Whatever the cause, it would stay at the head of the queue for good.
        logger.exception("No puzzle could be made of move %s of match %s.", ply, code)
        RevisitedMistake.objects.get_or_create(user=user, match=found.match, ply=ply)
        return redirect(onward)
    if question:
        later = f"{onward}{'&' if habit else '?'}{urlencode({'after': request.path})}"
        return render(
            request, "learn/own_puzzle.html", question | {"match": found.match, "habit": habit, "later": later}
        )
    move = judging.asked_move(request, game)
    answer = judging.judge(game, _solution(request, f"solution:{code}:{ply}", game), move)
    if answer.revealed:
        RevisitedMistake.objects.get_or_create(user=user, match=found.match, ply=ply)
    context = {
        "played": written(played),
        "in_review": f"{reverse('review', args=[code])}?ply={ply}",
        "next": onward,
    }
    return render(request, "learn/puzzle_answer.html", answer.context | context)


def _solution(request: HttpRequest, key: str, game: Basra) -> Solution:
    check_may_search()
    solution: Solution | None = cache.get(key)
    if solution is None and limits.allow(limits.SEARCHES, player_or_network(request)):
        solution = workers.run_if_free(solve, game, seconds=LONGEST_TRY_SECONDS)
    if solution is None:
        raise BusyError(N_("the bots are busy; try again in a moment"))
    cache.add(key, solution, SOLUTION_KEPT_SECONDS)
    return solution

"""`/learn/`: the lessons, the puzzles and the way to the rules."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from basra_site.web.costly import costly
from basra_site.web.dates import site_date
from games.extension import your_game

from . import analysed
from .lessons import progress
from .lessons.course import LESSONS
from .puzzles import own, ratings, shipped


@require_safe
@never_cache
@costly
def hub(request: HttpRequest) -> HttpResponse:
    user_id, finished = request.user.pk, progress.finished(request)
    context = {
        "lessons": [(lesson, gettext(lesson.title), slug in finished) for slug, lesson in LESSONS.items()],
        "finished": len(finished),
        "next_lesson": next((slug for slug in LESSONS if slug not in finished), None),
        "solver": ratings.solver_of(user_id),
        "daily_try": ratings.first_try(user_id, shipped.of_the_day(site_date(), your_game(request).preset)),
        "mistakes": len(own.waiting(user_id, analysed.latest(user_id))) if user_id else 0,
    }
    return render(request, "learn/hub.html", context)

"""`/learn/<lesson>/<step>/`."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext

from games.extension import your_game
from games.features.learn import table
from games.features.learn.answers import asks_for_a_move

from . import progress
from .course import LESSONS
from .steps import Lesson, Step


@asks_for_a_move
def lesson(request: HttpRequest, slug: str, number: int = 1) -> HttpResponse:
    taught = LESSONS.get(slug)
    if not taught or not 1 <= number <= len(taught.steps):
        raise Http404
    own = your_game(request).rules.preset
    step = taught.steps[number - 1].for_players_of(own)
    if request.method == "POST":
        return _judge(request, taught, number, step)
    context = {
        "title": gettext(taught.title),
        "place": list(LESSONS).index(slug) + 1,
        "lessons": len(LESSONS),
        "number": number,
        "steps": len(taught.steps),
        "task": step.told(step.task),
        "in_your_game": step.what_differs_in(own),
    }
    return render(request, "learn/lesson.html", table.page_context(step.game()) | context)


def _judge(request: HttpRequest, taught: Lesson, number: int, step: Step) -> HttpResponse:
    move = table.posted_move(request, step.game())
    is_right, is_last = step.is_right(move), number == len(taught.steps)
    outcome = step.right if is_right else step.wrong[move.card]
    later = list(LESSONS)[list(LESSONS).index(taught.slug) + 1 :]
    context = {
        "is_right": is_right,
        "words": step.told(outcome.words),
        "frames": table.frames(step.game(), outcome.line(move)),
        "slug": taught.slug,
        "next_step": None if is_last else number + 1,
        "next_lesson": later[0] if later else None,
    }
    response = render(request, "learn/lesson_answer.html", context)
    if is_right and is_last:
        progress.finish(request, response, taught.slug)
    return response

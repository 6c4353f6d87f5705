"""The review's page, and one step of it."""

from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from basra_site.web.middleware import wants_fragment
from basra_site.web.too_many import player_or_network, with_wait
from games.services.matches.visibility import may_reveal
from games.services.review import queue, results

from . import commentary, sheets, trying
from .analysis_panel import open_analysis, panel_context
from .move_list import draw_moves
from .position import position_context
from .refusals import never_dealt
from .shuffle_panel import draw_shuffle_panel
from .story import headline
from .subject import Subject, find_match, of_match, of_upload
from .window import rounds_around, rounds_to_send


@require_safe
def match_review(request: HttpRequest, code: str) -> HttpResponse:
    match = find_match(code)
    if not may_reveal(match, request.user.pk):
        return redirect(match)
    if match.started_at is None:
        return render(request, "review/nothing.html", {"explanation": never_dealt()}, status=404)
    return _review(request, of_match(match, request.user.pk))


@require_safe
def upload_review(request: HttpRequest, code: str) -> HttpResponse:
    return _review(request, of_upload(code))


def _review(request: HttpRequest, subject: Subject) -> HttpResponse:
    subject = subject.seen_as_asked(request.GET)
    timeline, ply = subject.timeline, subject.ply_from(request.GET.get("ply", ""))
    is_step = wants_fragment(request)
    stored = queue.find(subject.source) if is_step else open_analysis(request, subject)
    listed = rounds_to_send(timeline, ply, request.GET.get("listed")) if is_step else rounds_around(timeline, ply)
    graded = None
    if stored and stored.is_done:
        number = timeline.round_of_move(ply)
        graded = results.in_rounds(stored, subject.course, listed or range(number, number + 1))
    attempt = None
    if "try" in request.GET and trying.is_possible(subject, ply):
        if not request.user.is_authenticated:
            return redirect_to_login(request.get_full_path())
        attempt = trying.attempt(subject, ply, request.GET["try"], player_or_network(request))
    context, status = position_context(subject, ply, graded, attempt), attempt.status if attempt else 200
    if listed:
        context["moves"] = draw_moves(subject, listed, graded.grades if graded else {}, out_of_band=is_step)
        context["sheets"] = sheets.draw_score_sheets(subject, listed, out_of_band=is_step)
    if is_step:
        if "findings" in request.GET and subject.can_analyse:
            context |= panel_context(subject, stored) | {"brings_findings": True}
        response = render(request, "review/step.html", context, status=status)
    else:
        context |= panel_context(subject, stored) | _whole_match(subject, request.user.is_authenticated)
        response = render(request, "review/page.html", context, status=status)
    return with_wait(response, attempt.wait) if attempt and attempt.wait else response


def _whole_match(subject: Subject, signed_in: bool) -> dict[str, Any]:
    return {
        "finishers": sheets.finishers(subject),
        "leavers": [commentary.leaving_told(subject, leaver) for leaver in subject.course.left],
        "headline": headline(subject),
        "ties": commentary.ties_of(subject),
        "round_links": sheets.draw_round_links(subject),
        "shuffle_panel": draw_shuffle_panel(subject, signed_in),
    }

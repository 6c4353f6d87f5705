"""The review's analysis panel: asking for one, its progress, and what it found."""

from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods
from django_htmx.http import retarget, trigger_client_event

from basra_site.web import limits
from basra_site.web.middleware import wants_fragment
from basra_site.web.too_many import player_or_network, try_again_in, with_wait
from games.models import Analysis
from games.services.matches.bot_levels import why_no_search
from games.services.matches.visibility import may_reveal
from games.services.review import queue, results
from games.services.review.summary import FAULTS
from games.services.workers.pool import workers
from games.views.common.refusals import refuse

from . import findings
from .chart import chart_of
from .luck import luck_of
from .remarks import SIGNS, VERDICT_NAMES
from .story import story_context
from .subject import Subject, find_match, of_match, of_upload


def panel_context(subject: Subject, stored: Analysis | None) -> dict[str, Any]:
    context: dict[str, Any] = {
        "subject": subject,
        "analysis": stored,
        "most_moves": limits.ANALYSES.most,
        "awaits_verdict": bool(stored and stored.is_running and subject.has_finished_round),
    }
    if not (stored and stored.is_done):
        context |= story_context(subject, None)
        if workers.core.is_lacking:
            return context | {"why_no_analysis": why_no_search(), "awaits_verdict": False}
        return context | {"why_it_waits": why_no_search()}
    summary = results.summary_of(stored, subject.course)
    return context | {
        "luck": luck_of(subject, summary),
        **story_context(subject, summary),
        "costliest": findings.costliest(subject, summary),
        "chart": chart_of(subject, summary),
        "faults": [(fault.value, SIGNS[fault], VERDICT_NAMES[fault]) for fault in FAULTS],
        "reports": findings.reports(subject, summary),
        "turns": findings.turns(subject, summary),
    }


def open_analysis(request: HttpRequest, subject: Subject) -> Analysis | None:
    """Bring the analysis forward for a viewer, or for a signed-in one start that of a match.

    That of an upload, one that failed, and one over the limit are left to the button.
    """
    stored = queue.find(subject.source)
    if request.method != "GET":
        return stored
    may_start = request.user.is_authenticated and subject.match and subject.can_analyse
    if stored and (stored.is_running or stored.is_complete or stored.failures_in_a_row):
        queue.note_open(stored, request.user.pk, timezone.now())
    elif may_start and not _spend(request, subject, stored):
        return queue.request(subject.source, subject.timeline, request.user.pk)
    return stored


def _spend(request: HttpRequest, subject: Subject, stored: Analysis | None) -> int:
    """Count the moves that are still to do. Return 0, or the seconds to wait until the limit allows them."""
    moves = subject.last_ply - (stored.choices_until if stored else 0)
    return limits.spend((limits.ANALYSES, player_or_network(request)), times=moves)


@require_http_methods(["GET", "HEAD", "POST"])
def match_analysis(request: HttpRequest, code: str) -> HttpResponse:
    match = find_match(code)
    if not may_reveal(match, request.user.pk):
        too_soon = _("A match can be analysed once it has ended.")
        explanation = _("This match is not open to you.") if match.has_ended else too_soon
        return _refused(request, explanation, match.get_absolute_url(), 403)
    if match.started_at is None:
        return redirect("review", code)
    return _panel(request, of_match(match, request.user.pk))


@require_http_methods(["GET", "HEAD", "POST"])
def upload_analysis(request: HttpRequest, code: str) -> HttpResponse:
    return _panel(request, of_upload(code))


def _panel(request: HttpRequest, subject: Subject) -> HttpResponse:
    stored = open_analysis(request, subject)
    if request.method == "POST":
        if not request.user.is_authenticated:
            return redirect_to_login(subject.url)
        if workers.core.is_lacking:
            return _refused(request, why_no_search(), subject.url, 409)
        if not subject.can_analyse:
            return _refused(request, _("This match has no choices to grade."), subject.url, 400)
        if stored and (stored.is_complete or stored.is_running):
            queue.note_open(stored, request.user.pk, timezone.now())
        elif wait := _spend(request, subject, stored):
            explanation = " ".join([_("This match has more moves than you have left this hour."), try_again_in(wait)])
            return with_wait(_refused(request, explanation, subject.url, 429), wait)
        else:
            stored = queue.request(subject.source, subject.timeline, request.user.pk)
    if not wants_fragment(request):
        return redirect(f"{subject.url}#analysis")
    response = render(request, "review/analysis_update.html", panel_context(subject, stored))
    if stored and stored.is_done and not stored.is_running:
        # The page then fetches its position and its list of moves again, with their grades.
        return trigger_client_event(response, "review:analysed", after="swap")
    return response


def _refused(request: HttpRequest, explanation: str, back: str, status: int) -> HttpResponse:
    if not wants_fragment(request):
        return refuse(request, explanation, status, back)
    notice = render(request, "review/refusal.html", {"explanation": explanation}, status=status)
    return retarget(notice, "#analysis-refusal")

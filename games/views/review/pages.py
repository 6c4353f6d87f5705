"""The review's page, and the record's download."""

from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from basra_site.web.middleware import wants_fragment
from games.engine.record import Record
from games.services.analysis import queue
from games.services.matches.records import record_of
from games.services.matches.visibility import may_reveal

from . import commentary, sheets, trying
from .analysis_panel import panel_context
from .board import board_at
from .findings import lesson_at
from .subject import Subject, match_with_seats, of_match, of_upload


def _never_dealt() -> str:
    return _("This table closed before the cards were dealt, so there is nothing to review.")


@require_safe
def match_review(request: HttpRequest, code: str) -> HttpResponse:
    match = match_with_seats(code)
    if not may_reveal(match, request.user.pk):
        return redirect(match)
    if match.started_at is None:
        return render(request, "review/nothing.html", {"explanation": _never_dealt()}, status=404)
    return _review(request, of_match(match, request.user.pk))


@require_safe
def upload_review(request: HttpRequest, code: str) -> HttpResponse:
    return _review(request, of_upload(code))


def _review(request: HttpRequest, subject: Subject) -> HttpResponse:
    ply, status = subject.ply_from(request.GET.get("ply", "")), 200
    stored = queue.find(subject.source)
    context = _position(subject, ply)
    if "try" in request.GET and trying.is_possible(subject, ply):
        if not request.user.is_authenticated:
            return redirect_to_login(request.get_full_path())
        attempt = trying.attempt(subject, ply, request.GET["try"], request.user.pk)
        context |= {"attempt": attempt, "board": board_at(subject, ply, attempt.move, trying=True)}
        status = attempt.status
    elif stored and stored.is_done:
        lesson = lesson_at(subject, stored, ply)
        context |= {"lesson": lesson, "board": board_at(subject, ply, lesson.remark and lesson.remark.grade.better)}
    if wants_fragment(request):
        return render(request, "review/step.html", context, status=status)
    context |= panel_context(subject, stored)
    context |= {
        "finishers": sheets.finishers(subject),
        "leavers": [commentary.leaving_told(subject, leaver.seat, leaver.why) for leaver in subject.record.left],
        "sheets": sheets.score_sheets(subject),
        "rounds": sheets.moves_by_round(subject, context.get("grades", ())),
        "seeds": list(zip(subject.players, subject.record.shuffle.seeds, strict=True))
        if subject.record.shuffle
        else [],
    }
    return render(request, "review/page.html", context, status=status)


def _position(subject: Subject, ply: int) -> dict[str, Any]:
    return {
        "subject": subject,
        "ply": ply,
        "previous_ply": max(0, ply - 1),
        "next_ply": min(subject.last_ply, ply + 1),
        "game": subject.positions[ply],
        "board": board_at(subject, ply),
        "mover": subject.players[subject.mover(ply)] if ply else None,
        "told": commentary.move_told(subject, ply),
        "notes": list(commentary.notes(subject, ply)),
        "result": commentary.result_told(subject),
        "sheet": sheets.sheet_at(subject, ply),
    }


@require_safe
def match_record(request: HttpRequest, code: str) -> HttpResponse:
    match = match_with_seats(code)
    if not may_reveal(match, request.user.pk):
        return _refusal(_("The record opens when the match has ended."), 403)
    if match.started_at is None:
        return _refusal(_never_dealt(), 404)
    return _download(record_of(match), code)


@require_safe
def upload_record(request: HttpRequest, code: str) -> HttpResponse:
    return _download(of_upload(code).record, code)


def _refusal(reason: str, status: int) -> HttpResponse:
    return JsonResponse({"error": reason}, status=status, json_dumps_params={"ensure_ascii": False})


def _download(record: Record, code: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, f"basra-{code}.json")}
    return HttpResponse(record.as_json(indent=2) + "\n", content_type="application/json", headers=headers)

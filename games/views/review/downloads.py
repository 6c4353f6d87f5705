"""The record of a match or an upload, as a file."""

import json
from typing import Any

from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.models import Match, Seat, Upload
from games.services.matches.records import record_of
from games.services.matches.visibility import may_reveal

from .refusals import json_refusal, never_dealt


@require_safe
def match_record(request: HttpRequest, code: str) -> HttpResponse:
    seats = Prefetch("seats", Seat.objects.select_related("user"))
    match = get_object_or_404(Match.objects.prefetch_related(seats), code=code)
    if not may_reveal(match, request.user.pk):
        too_soon = _("The record opens when the match has ended.")
        return json_refusal(_("This match is not open to you.") if match.has_ended else too_soon, 403)
    if match.started_at is None:
        return json_refusal(never_dealt(), 404)
    return _download(record_of(match).as_dict(), code)


@require_safe
def upload_record(request: HttpRequest, code: str) -> HttpResponse:
    # It is stored as the engine writes it, so it needs no reading or checking.
    return _download(json.loads(get_object_or_404(Upload, code=code).record), code)


def _download(record: dict[str, Any], code: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, f"basra-{code}.json")}
    text = json.dumps(record, ensure_ascii=False, indent=2)
    return HttpResponse(text + "\n", content_type="application/json", headers=headers)

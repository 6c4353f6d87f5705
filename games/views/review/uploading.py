"""The page where a player pastes or uploads a record."""

import json

from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from accounts.guests import account_required
from basra_site.web import limits
from basra_site.web.too_many import try_again_in, with_wait
from games import naming
from games.engine.errors import BasraError
from games.engine.loose_json import LARGEST_RECORD
from games.models import Upload
from games.services.review import uploads

from .players import recorded_players


def _too_large() -> str:
    return _("The record is larger than 1 MB; a whole match takes a few kilobytes.")


@account_required
@require_http_methods(["GET", "HEAD", "POST"])
def upload_page(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _form(request)
    assert request.user.pk is not None
    text, file = request.POST.get("text", ""), request.FILES.get("file")
    if len(text.encode(errors="replace")) > LARGEST_RECORD:
        return _form(request, _too_large(), status=413)
    source = file.read(LARGEST_RECORD + 1) if file else text
    if len(source) > LARGEST_RECORD:
        return _form(request, _too_large(), text, 413)
    if not file and not text.strip():
        return _form(request, _("Choose a file, or paste a record."), status=400)
    if wait := limits.spend((limits.UPLOADS, request.user.pk)):
        error_text = " ".join([_("That is a lot of records in a short time."), try_again_in(wait)])
        return with_wait(_form(request, error_text, text), wait)
    try:
        return redirect(uploads.keep(request.user.pk, source))
    except BasraError as error:
        if isinstance(source, bytes) and not text.strip():
            # A page cannot choose the file again, so its text is put where it can be corrected.
            text = source.decode(json.detect_encoding(source), errors="replace")
        # JSON can spell half a character, which the message may quote but no page can carry.
        return _form(request, naming.error_text(error).encode(errors="replace").decode(), text, 400)


def _form(request: HttpRequest, error: str = "", text: str = "", status: int = 200) -> HttpResponse:
    own = Upload.objects.filter(user=request.user.pk).defer("record")
    newest = own.annotate(standings=F("outline__timeline__standings")).order_by("-uploaded_at")
    context = {
        "error": error,
        "text": text,
        "largest": LARGEST_RECORD,
        "too_large": _too_large(),
        "most_kept": uploads.MOST_KEPT,
        "uploads": [(upload, recorded_players(upload.players)) for upload in newest],
    }
    return render(request, "review/upload.html", context, status=status)


@account_required
@require_POST
def remove_upload(request: HttpRequest, code: str) -> HttpResponse:
    assert request.user.pk is not None
    uploads.remove(request.user.pk, code)
    return redirect("upload_record")

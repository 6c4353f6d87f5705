"""The page where a player pastes or uploads a record."""

import json

from django.contrib import messages
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from accounts.guests import account_required
from basra_site.web import limits, stale
from basra_site.web.too_many import try_again_in, with_wait
from games import naming
from games.engine.errors import BasraError
from games.engine.loose_json import LARGEST_RECORD
from games.models import Upload
from games.services.review import uploads
from games.views.common.refusals import status_of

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
    if len(request.FILES.getlist("file")) > 1:
        return _form(request, _("Choose one file at a time."), text, 400)
    if isinstance(source, bytes):
        # A page cannot choose the file again, so if it is refused its text is put where it can be corrected.
        in_file = source.decode(json.detect_encoding(source), errors="replace")
        if text.strip() and _stamp(text) not in (_stamp(in_file), request.POST.get("from_file")):
            both = _(
                "You sent both a file and pasted text. Send the text alone, or clear it and choose the file again."
            )
            return _form(request, both, text, 400)
        text = in_file
    if wait := limits.spend((limits.UPLOADS, request.user.pk)):
        error_text = " ".join([_("That is a lot of records in a short time."), try_again_in(wait)])
        return with_wait(_form(request, error_text, text, from_file=bool(file)), wait)
    wrong = _("The result written in this record is not what its moves give, so the moves decide.")
    try:
        return redirect(uploads.keep(request.user.pk, source, lambda: messages.warning(request, wrong)))
    except BasraError as error:
        # JSON can spell half a character, which the message may quote but no page can carry.
        cause = naming.error_text(error).encode(errors="replace").decode()
        return _form(request, cause, text, status_of(error), from_file=bool(file))


def _stamp(text: str) -> str:
    """The same after a browser has changed the line ends."""
    return stale.stamp(text.split())


def _form(
    request: HttpRequest, error: str = "", text: str = "", status: int = 200, from_file: bool = False
) -> HttpResponse:
    own = Upload.objects.filter(user=request.user.pk).defer("record")
    newest = own.annotate(standings=F("outline__timeline__standings")).order_by("-uploaded_at")
    context = {
        "error": error,
        "text": text,
        # Until it is edited, a file's text in the box makes way for the next file.
        "from_file": _stamp(text) if from_file else request.POST.get("from_file", ""),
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

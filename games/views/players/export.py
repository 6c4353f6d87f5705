"""All of a player's matches as a zip of records, sent while it is being written."""

from collections.abc import Iterator, Sequence
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from django.contrib import messages
from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.utils.translation import get_language, override
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from accounts.guests import account_required
from basra_site.web import limits
from basra_site.web.dates import site_time
from basra_site.web.too_many import too_many
from games import naming
from games.engine.errors import BasraError
from games.models import Match, Seat
from games.services.matches.records import record_of
from games.services.matches.visibility import may_reveal

MATCHES_A_CHUNK = 50


@require_GET
@never_cache
@account_required
def export_matches(request: HttpRequest) -> HttpResponseBase:
    name = request.user.get_username()
    seats = Seat.objects.filter(user=request.user.pk, ended_at__isnull=False)
    match_ids = list(seats.order_by("ended_at").values_list("match", flat=True))
    if not match_ids:
        messages.info(request, _("There is nothing to download yet. Finish a match first."))
        return redirect("profile", name)
    if wait := limits.spend((limits.EXPORTS, request.user.pk)):
        return too_many(request, wait)
    chunks = _zipped(match_ids, request.user.pk, get_language())
    headers = {
        "Content-Type": "application/zip",
        "Content-Disposition": content_disposition_header(as_attachment=True, filename=f"basra-{name}.zip"),
        # Keeps the gzip middleware off what is compressed already.
        "Content-Encoding": "identity",
    }
    return StreamingHttpResponse(chunks, headers=headers)


class _Outbox:
    """A file that cannot seek, so the zip never goes back over what has been sent."""

    def __init__(self) -> None:
        self._unsent = bytearray()

    def write(self, data: bytes, /) -> int:
        self._unsent += data
        return len(data)

    def flush(self) -> None:
        pass

    def close(self) -> None:
        pass

    def take(self) -> bytes:
        unsent, self._unsent = self._unsent, bytearray()
        return bytes(unsent)


def _zipped(match_ids: Sequence[int], user_id: int | None, language: str) -> Iterator[bytes]:
    outbox = _Outbox()
    with ZipFile(outbox, "w") as archive:
        for start in range(0, len(match_ids), MATCHES_A_CHUNK):
            matches = Match.objects.filter(pk__in=match_ids[start : start + MATCHES_A_CHUNK]).order_by("ended_at")
            for match in matches.prefetch_related("seats__user", "rounds"):
                assert match.ended_at is not None
                with override(language):
                    suffix, text = _contents(match, user_id)
                ended = site_time(match.ended_at)
                name = f"{ended:%Y-%m-%d-%H%M}-{match.code}.{suffix}"
                archive.writestr(ZipInfo(name, ended.timetuple()[:6]), text, ZIP_DEFLATED)
            yield outbox.take()
    yield outbox.take()


def _contents(match: Match, user_id: int | None) -> tuple[str, str]:
    """The record, or a note that says why it is missing, with the suffix of its file."""
    try:
        if may_reveal(match, user_id):
            return "json", record_of(match).as_json(indent=2)
    except BasraError as refusal:
        return "txt", naming.error_text(refusal)
    return "txt", _("The record opens when the match has ended.")

"""The picture of a result or a moment, and the page from which it is saved or shared."""

import hashlib
import logging
from functools import lru_cache

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation
from django.utils.cache import get_conditional_response
from django.utils.http import content_disposition_header
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from basra_site.web import limits
from basra_site.web.too_many import player_or_network, too_many
from games.models import Match
from games.services.matches.visibility import NOT_OPEN, may_reveal
from games.services.refusals import NotAllowedError
from games.views.review.subject import find_match, of_match

from .drawing import draw
from .picture import Picture, picture_of
from .raster import NotDrawnError, png_of

logger = logging.getLogger(__name__)

MOST_CACHED = 64


def shared_language(request: HttpRequest, otherwise: str = "") -> str:
    language = request.GET.get("shared", "")
    return language if language in dict(settings.LANGUAGES) else otherwise or translation.get_language()


def _match_to_show(request: HttpRequest, code: str) -> Match:
    match = find_match(code)
    if not may_reveal(match, request.user.pk):
        raise NotAllowedError(NOT_OPEN)
    if match.started_at is None:
        raise Http404
    return match


@lru_cache(maxsize=MOST_CACHED)
def cached_png(picture: Picture) -> bytes:
    """The key is all that is drawn, so a new name or a void needs nothing cleared."""
    return png_of(draw(picture))


@require_safe
@cache_control(private=True, no_cache=True)
def picture_file(request: HttpRequest, code: str) -> HttpResponse:
    if wait := limits.spend((limits.PICTURES, player_or_network(request))):
        return too_many(request, wait)
    match = _match_to_show(request, code)
    with translation.override(shared_language(request)):
        subject = of_match(match, None)
        ply = subject.ply_from(request.GET.get("ply", ""))
        picture = picture_of(subject, ply)
    etag = f'"{hashlib.sha256(repr((settings.STATIC_VERSION, picture)).encode()).hexdigest()[:32]}"'
    if unchanged := get_conditional_response(request, etag=etag):
        unchanged["ETag"] = etag
        return unchanged
    try:
        png = cached_png(picture)
    except NotDrawnError as error:
        logger.error("A picture could not be drawn: %s", error)
        return render(request, "showing/not_drawn.html", status=503)
    name = f"basra-{code}-{ply}.png" if ply else f"basra-{code}.png"
    disposition = content_disposition_header("save" in request.GET, name)
    headers = {"ETag": etag, "Content-Disposition": disposition, "X-Robots-Tag": "noindex"}
    return HttpResponse(png, content_type="image/png", headers=headers)


@require_safe
def picture_page(request: HttpRequest, code: str) -> HttpResponse:
    match = _match_to_show(request, code)
    subject = of_match(match, request.user.pk)
    ply = subject.ply_from(request.GET.get("ply", ""))
    context = {"subject": subject, "code": code, "ply": ply, "is_public": may_reveal(match, None)}
    return render(request, "showing/page.html", context)

"""Refuses a search or a small form by its length, before anything reads it."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils import translation

from . import limits


def refuse_long_search(request: HttpRequest) -> HttpResponse | None:
    """For the admin. The public searches read only the start of the text."""
    if len(request.GET.get("q", "")) <= limits.SEARCH_CHARACTERS:
        return None
    return _page(HTTPStatus.BAD_REQUEST)


def refuse_large_form(request: HttpRequest) -> HttpResponse | None:
    """Call it before the middleware: the CSRF check decodes the form, which takes half a second for 4 MB."""
    length = request.META.get("CONTENT_LENGTH", "")
    if not length.isdecimal() or float(length) <= limits.SMALL_FORM_BYTES:
        return None
    with translation.override(translation.get_language_from_request(request)):
        return _page(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)


def _page(status: HTTPStatus) -> HttpResponse:
    """Drawn without the request, because the language switch would repeat the query."""
    language = {"LANGUAGE_CODE": translation.get_language(), "LANGUAGE_BIDI": translation.get_language_bidi()}
    return HttpResponse(
        render_to_string(f"{status.value}.html", language), status=status, headers={"HX-Reswap": "none"}
    )

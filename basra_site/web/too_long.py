"""Refuses a search or a small form by its length, before anything reads it."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import get_language_from_request

from . import errors, limits


def refuse_long_search(request: HttpRequest) -> HttpResponse | None:
    """For the admin. The public searches read only the start of the text."""
    if len(request.GET.get("q", "")) <= limits.SEARCH_CHARACTERS:
        return None
    return _refusal(400)


def refuse_large_form(request: HttpRequest) -> HttpResponse | None:
    """Call it before the middleware: the CSRF check decodes the form, which takes half a second for 4 MB."""
    if not errors.is_longer_than(request, limits.SMALL_FORM_BYTES):
        return None
    return _refusal(413, get_language_from_request(request))


def _refusal(status: int, language: str = "") -> HttpResponse:
    response = errors.page(status, language)
    response["HX-Reswap"] = "none"
    return response

"""An address for each language of a page, since a crawler sends no cookie and asks for no language."""

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.middleware.locale import LocaleMiddleware
from django.utils import translation

from .preferences import remember

_NEWLY_CHOSEN = "basra.language"


def in_language(path: str, language: str) -> str:
    return f"{path}?lang={language}" if language else path


def language_in_address(request: HttpRequest) -> str:
    language = request.GET.get("lang", "") if "lang=" in request.META.get("QUERY_STRING", "") else ""
    return language if language in dict(settings.LANGUAGES) else ""


class LanguageMiddleware(LocaleMiddleware):
    """The language in an address overrides the browser's, but never one that the reader has chosen."""

    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        language = language_in_address(request)
        if language not in ("", request.LANGUAGE_CODE) and settings.LANGUAGE_COOKIE_NAME not in request.COOKIES:
            translation.activate(language)
            request.LANGUAGE_CODE = request.META[_NEWLY_CHOSEN] = language

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        # Without the cookie, the page's socket and the next page would be in the browser's language again.
        is_in_use = request.META.get(_NEWLY_CHOSEN) == request.LANGUAGE_CODE
        if is_in_use and settings.LANGUAGE_COOKIE_NAME not in response.cookies:
            remember(response, settings.LANGUAGE_COOKIE_NAME, request.LANGUAGE_CODE)
        return super().process_response(request, response)

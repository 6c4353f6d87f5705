from django.conf import settings
from django.contrib.auth.middleware import AuthenticationMiddleware
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.deprecation import MiddlewareMixin

from .preferences import FORGOTTEN
from .sessions import sign_in_of, users_of


class SignedInMiddleware(AuthenticationMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        # If nobody is found, Django's slower look-up runs, and deletes a session that is no longer valid.
        sign_in = sign_in_of(request.session, request.session.session_key)
        if sign_in and (user := users_of([sign_in]).get(sign_in)):
            request.user = user

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        for cookie in request.META.get(FORGOTTEN, ()):
            response.delete_cookie(cookie, samesite="Lax")
        return response


class AccountLanguageMiddleware(MiddlewareMixin):
    """The account's language overrides the one that LanguageMiddleware found."""

    def process_request(self, request: HttpRequest) -> None:
        if request.user.is_authenticated and request.user.language in dict(settings.LANGUAGES):
            translation.activate(request.user.language)
            request.LANGUAGE_CODE = request.user.language

from django.conf import settings
from django.contrib.auth.middleware import AuthenticationMiddleware
from django.http import HttpRequest
from django.utils import translation
from django.utils.deprecation import MiddlewareMixin

from .sessions import users_of


class SignedInMiddleware(AuthenticationMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        # Otherwise Django's own look-up stays, which also ends a session whose password has changed.
        if user := users_of([request.session])[0]:
            request.user = user


class AccountLanguageMiddleware(MiddlewareMixin):
    """Puts the account's language before the cookie's and the browser's, which LocaleMiddleware has read."""

    def process_request(self, request: HttpRequest) -> None:
        if request.user.is_authenticated and request.user.language in dict(settings.LANGUAGES):
            translation.activate(request.user.language)
            request.LANGUAGE_CODE = request.user.language
